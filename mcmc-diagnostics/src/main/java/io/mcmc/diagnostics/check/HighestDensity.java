package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Option;
import io.mcmc.api.Result;
import io.mcmc.diagnostics.text.Probability;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Sorted;
import java.util.List;

/** The shortest interval that holds a given share of the pooled draws. */
public final class HighestDensity implements Diagnostic {
    private static final Option<Double> PROBABILITY =
            Probability.option("hpd", "The probability within a highest-density interval.", "0.95");

    @Override
    public String name() {
        return "hpd";
    }

    @Override
    public String description() {
        return "Highest posterior density intervals";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(PROBABILITY);
    }

    @Override
    public Result examine(Input input) {
        double probability = input.options().get(PROBABILITY);
        QuantityRows rows = QuantityRows.whole(
                input, List.of("hpd_lower", "hpd_upper"), chains -> interval(Chains.pooled(chains), probability));
        return new Result(
                List.of(rows.table("hpd", "Highest-density intervals of probability " + probability)), List.of());
    }

    private static double[] interval(double[] draws, double probability) {
        double[] sorted = Sorted.of(draws).values();
        int gap = Math.min(sorted.length - 1, Math.max(1, (int) Math.rint(probability * sorted.length)));
        int best = 0;
        for (int i = 1; i + gap < sorted.length; i++) {
            if (sorted[i + gap] - sorted[i] < sorted[best + gap] - sorted[best]) {
                best = i;
            }
        }
        return new double[] {sorted[best], sorted[best + gap]};
    }
}
