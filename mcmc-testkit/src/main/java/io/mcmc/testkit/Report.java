package io.mcmc.testkit;

import java.util.List;
import java.util.stream.Collectors;

/** The outcomes of some checks. */
public record Report(List<Check> checks) {
    public Report {
        checks = List.copyOf(checks);
    }

    /** The names of the checks that ended so. */
    public List<String> names(Check.Outcome outcome) {
        return checks.stream()
                .filter(check -> check.outcome() == outcome)
                .map(Check::name)
                .toList();
    }

    /** Whether none failed, and not all were skipped. */
    public boolean passed() {
        return names(Check.Outcome.FAILED).isEmpty()
                && !names(Check.Outcome.PASSED).isEmpty();
    }

    /** Throws an {@link AssertionError}, which any test framework understands, unless the report {@link #passed}. */
    public void requirePassed() {
        if (!passed()) {
            throw new AssertionError("The checks did not pass:\n" + this);
        }
    }

    @Override
    public String toString() {
        return checks.stream()
                .map(check -> (check.outcome() + "  " + check.name() + "  " + check.detail()).strip())
                .collect(Collectors.joining("\n"));
    }
}
