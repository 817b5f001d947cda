package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Finding;
import io.mcmc.api.Finding.Severity;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.diagnostics.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the sampler recorded about itself. */
public final class SamplerFigures implements Diagnostic {
    private static final double LOW_ACCEPTANCE = 0.05;

    @Override
    public String name() {
        return "sampler";
    }

    @Override
    public String description() {
        return "The sampler's own figures: acceptance, divergences, importance weights";
    }

    @Override
    public Result examine(Input input) {
        List<Map<String, Double>> statistics = input.samplerStatistics();
        List<String> keys = statistics.stream()
                .flatMap(each -> each.keySet().stream())
                .distinct()
                .sorted()
                .toList();
        if (keys.isEmpty()) {
            return new Result(List.of(), List.of());
        }
        List<List<Object>> rows = new ArrayList<>();
        for (Map<String, Double> chain : statistics) {
            List<Object> row = new ArrayList<>(List.of(rows.size() + 1));
            keys.forEach(key -> row.add(chain.getOrDefault(key, Double.NaN)));
            rows.add(row);
        }
        List<String> columns = Stream.concat(Stream.of("chain"), keys.stream()).toList();
        List<Finding> findings = new ArrayList<>();
        findings.addAll(
                Words.finding(
                        Severity.WARNING,
                        "Trajectories diverged in ",
                        chainsWith(statistics, "divergences", count -> count > 0),
                        ", so part of the posterior may have been missed. Tighter priors or another parameterisation usually help."));
        findings.addAll(Words.finding(
                Severity.WARNING,
                "Trajectories were cut short at the largest tree depth in ",
                chainsWith(statistics, "saturated", count -> count > 0),
                ", so the sampler explored slowly. Raise its limit, or use another parameterisation."));
        findings.addAll(Words.finding(
                Severity.WARNING,
                "Under 5% of proposals were accepted in ",
                chainsWith(statistics, "acceptance", rate -> rate < LOW_ACCEPTANCE),
                ". Try another sampler."));

        return new Result(List.of(new ResultTable("sampler", "The sampler's figures", columns, rows)), findings);
    }

    private static List<String> chainsWith(List<Map<String, Double>> statistics, String key, DoublePredicate bad) {
        return IntStream.range(0, statistics.size())
                .filter(chain -> bad.test(statistics.get(chain).getOrDefault(key, Double.NaN)))
                .mapToObj(chain -> "chain " + (chain + 1))
                .toList();
    }
}
