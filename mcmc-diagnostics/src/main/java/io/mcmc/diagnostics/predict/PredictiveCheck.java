package io.mcmc.diagnostics.predict;

import io.mcmc.api.Finding;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Workers;
import io.mcmc.diagnostics.text.Words;
import io.mcmc.math.sample.Intervals;
import io.mcmc.math.sample.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Sets statistics of the observed responses against those of simulated ones. */
public final class PredictiveCheck {
    public static final int DATA_SETS = 1000;

    private static final List<String> STATISTICS = List.of("mean", "sd", "minimum", "maximum", "share of zeros");

    /** Makes a false alarm about 1 in 100 over all the statistics and both tails. */
    private static final double EXTREME = 0.001;

    private PredictiveCheck() {}

    /**
     * A row for each statistic: observed, its simulated median and 95% interval, and the share of data sets in which it
     * is larger than observed, ties counting half.
     *
     * @param advice what to do about a statistic that the model cannot reproduce
     */
    public static Result of(String title, Replicates replicates, String advice, Workers workers) {
        int count = STATISTICS.size() - (replicates.observed().discrete() ? 0 : 1);
        double[] observed = statistics(replicates.observed().values());
        List<double[]> simulated = replicates.map(DATA_SETS, PredictiveCheck::statistics, workers);
        IntFunction<double[]> column =
                s -> simulated.stream().mapToDouble(each -> each[s]).toArray();
        Intervals intervals = Intervals.of(count, column, 0.95, workers);
        List<List<Object>> rows = new ArrayList<>();
        List<String> missed = new ArrayList<>();
        for (int s = 0; s < count; s++) {
            double seen = observed[s];
            double above = Arrays.stream(column.apply(s))
                    .map(value -> (Math.signum(value - seen) + 1) / 2)
                    .average()
                    .orElseThrow();
            rows.add(List.of(
                    STATISTICS.get(s),
                    seen,
                    intervals.lower()[s],
                    intervals.median()[s],
                    intervals.upper()[s],
                    above));
            if (Math.min(above, 1 - above) <= EXTREME) {
                missed.add(STATISTICS.get(s));
            }
        }
        List<String> columns = List.of("statistic", "observed", "q2.5", "q50", "q97.5", "p_larger");
        return new Result(
                List.of(new ResultTable(
                        "check", title + " of " + replicates.observed().response(), columns, rows)),
                Words.finding(
                        Finding.Severity.WARNING,
                        "Simulated data almost never match the observed ",
                        missed,
                        ". " + advice));
    }

    private static double[] statistics(double[] values) {
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        double sum = 0;
        double zeros = 0;
        for (double value : values) {
            least = Math.min(least, value);
            most = Math.max(most, value);
            sum += value;
            zeros += value == 0 ? 1 : 0;
        }
        // The plain sum of counts is exact, so equal totals tie whatever the order of the rows.
        return new double[] {sum / values.length, Moments.sd(values), least, most, zeros / values.length};
    }
}
