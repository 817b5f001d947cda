package io.mcmc.models.basic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Evidence;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.core.Call;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.ToolCall;
import io.mcmc.diagnostics.QuantitySummary;

/** Fits and tools, called with options as they are typed. */
final class Calls {
    private static final Mcmc MCMC = Mcmc.create();

    private Calls() {}

    /** Takes each option as {@code "name value"}. */
    static Fit fit(String model, String... options) {
        return with(MCMC.fit(model), options).minEss(4000);
    }

    static ToolCall tool(String name, String... options) {
        return with(MCMC.tool(name), options);
    }

    private static <T extends Call<T>> T with(T call, String... options) {
        for (String option : options) {
            String[] parts = option.split(" ", 2);
            call.option(parts[0], parts[1]);
        }
        return call.seed(1);
    }

    /** The sd is held to a tolerance that suits a kurtosis of up to about 9. */
    static void assertMoments(Run run, String name, double mean, double sd) {
        QuantitySummary summary = run.summary().get(name);
        assertThat(run.convergence().converged()).isTrue();
        assertThat(summary.mean()).as("mean of " + name).isCloseTo(mean, within(4 * summary.mcse()));
        assertThat(summary.sd()).as("sd of " + name).isCloseTo(sd, within(6 * summary.mcse()));
    }

    static void assertEvidence(Run run, double expected) {
        Evidence evidence = run.evidence();
        // GridDensity promises its integral to 1e-5.
        double numerical = evidence.method().equals("quadrature") ? 1e-5 : 1e-9;
        assertThat(evidence.logMarginalLikelihood())
                .isCloseTo(expected, within(numerical + 4 * evidence.standardError()));
    }

    static ResultTable table(Result result, String name) {
        return result.tables().stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** A row's numbers, from a column on. */
    static double[] numbers(ResultTable table, int row, int from) {
        return table.rows().get(row).stream()
                .skip(from)
                .mapToDouble(cell -> ((Number) cell).doubleValue())
                .toArray();
    }
}
