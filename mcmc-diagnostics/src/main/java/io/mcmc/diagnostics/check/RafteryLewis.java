package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Finding;
import io.mcmc.api.Option;
import io.mcmc.api.Result;
import io.mcmc.diagnostics.text.Probability;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Sorted;
import java.util.Arrays;
import java.util.List;

/** The run length that Raftery and Lewis (1992) ask for to estimate a quantile to a given accuracy. */
public final class RafteryLewis implements Diagnostic {
    private static final Option<Double> QUANTILE =
            Probability.option("raftery-q", "The quantile that Raftery-Lewis is to estimate.", "0.025");
    private static final Option<Double> ACCURACY =
            Probability.option("raftery-r", "The accuracy wanted for it, as a probability.", "0.005");
    private static final Option<Double> CONFIDENCE =
            Probability.option("raftery-s", "The chance of reaching that accuracy.", "0.95");
    private static final List<String> COLUMNS = List.of("raftery_burnin", "raftery_total", "raftery_dependence");
    private static final double BURN_IN_TOLERANCE = 0.001;

    @Override
    public String name() {
        return "raftery-lewis";
    }

    @Override
    public String description() {
        return "Raftery-Lewis run lengths for a quantile";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(QUANTILE, ACCURACY, CONFIDENCE);
    }

    @Override
    public Result examine(Input input) {
        double quantile = input.options().get(QUANTILE);
        double accuracy = input.options().get(ACCURACY);
        double precision = Math.pow(StandardNormal.quantile((1 + input.options().get(CONFIDENCE)) / 2) / accuracy, 2);
        double fewest = Math.ceil(quantile * (1 - quantile) * precision);
        int length = Chains.shortest(input.draws());
        QuantityRows rows = QuantityRows.perChain(input, COLUMNS, chain -> {
            double[] lengths = length < fewest ? QuantityRows.undefined(2) : runLengths(chain, quantile, precision);
            return new double[] {lengths[0], lengths[1], lengths[1] / fewest};
        });
        String title = "Raftery-Lewis: draws needed for the " + quantile + " quantile to within " + accuracy;
        String tooShort = "Raftery-Lewis needs " + (long) fewest + " draws in each chain at this accuracy, and has "
                + length + ". Sample for longer, or raise --raftery-r.";
        return new Result(
                List.of(rows.table("raftery_lewis", title, "raftery_burnin", "raftery_total")),
                length < fewest ? List.of(new Finding(Finding.Severity.NOTE, tooShort)) : List.of());
    }

    /** The burn-in and the total, from the least thinning at which being under the quantile is a first-order chain. */
    private static double[] runLengths(double[] chain, double quantile, double precision) {
        double bound = Sorted.of(chain).quantile(quantile);
        int[] below =
                Arrays.stream(chain).mapToInt(value -> value <= bound ? 1 : 0).toArray();
        for (int thin = 1; (below.length - 1) / thin + 1 >= 3; thin++) {
            int kept = (below.length - 1) / thin + 1;
            if (secondOrderDeviance(countRuns(below, thin, 3)) < 2 * Math.log(kept - 2)) {
                double[] pairs = countRuns(below, thin, 2);
                double enter = pairs[0b01] / (pairs[0b00] + pairs[0b01]);
                double leave = pairs[0b10] / (pairs[0b10] + pairs[0b11]);
                double change = enter + leave;
                double burnIn = thin
                        * Math.ceil(Math.log(BURN_IN_TOLERANCE * change / Math.max(enter, leave))
                                / Math.log(Math.abs(1 - change)));
                double total =
                        burnIn + thin * Math.ceil((2 - change) * enter * leave * precision / Math.pow(change, 3));
                return Double.isFinite(total) ? new double[] {burnIn, total} : QuantityRows.undefined(2);
            }
        }
        return QuantityRows.undefined(2);
    }

    /** Counts each pattern of consecutive thinned values, read as a binary number with the earliest first. */
    private static double[] countRuns(int[] bits, int thin, int width) {
        double[] counts = new double[1 << width];
        int pattern = 0;
        for (int i = 0; i < bits.length; i += thin) {
            pattern = (2 * pattern + bits[i]) % counts.length;
            counts[pattern] += i / thin >= width - 1 ? 1 : 0;
        }
        return counts;
    }

    private static double secondOrderDeviance(double[] triples) {
        double deviance = 0;
        for (int pattern = 0; pattern < triples.length; pattern++) {
            if (triples[pattern] > 0) {
                double sameStart = triples[pattern] + triples[pattern ^ 0b001];
                double sameEnd = triples[pattern] + triples[pattern ^ 0b100];
                double sameMiddle = sameStart + triples[pattern ^ 0b100] + triples[pattern ^ 0b101];
                deviance += 2 * triples[pattern] * Math.log(triples[pattern] * sameMiddle / (sameStart * sameEnd));
            }
        }
        return deviance;
    }
}
