package io.mcmc.api;

import java.util.List;

/** What a diagnostic or tool gives back, as data: the core decides how it is printed, stored or drawn. */
public record Result(List<ResultTable> tables, List<Finding> findings) {
    public Result {
        tables = List.copyOf(tables);
        findings = List.copyOf(findings);
    }
}
