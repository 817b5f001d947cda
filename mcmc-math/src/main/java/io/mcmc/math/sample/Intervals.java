package io.mcmc.math.sample;

import io.mcmc.api.Workers;
import java.util.Arrays;
import java.util.function.IntFunction;

/** The medians and central intervals of a row of quantities, ready to be drawn as a line in a band. */
public record Intervals(double[] lower, double[] median, double[] upper) {

    /**
     * Summarises quantities 0 to {@code count - 1}. One with a draw that is not finite gets NaN.
     *
     * @param draws gives one quantity's draws, in any order
     */
    public static Intervals of(int count, IntFunction<double[]> draws, double probability, Workers workers) {
        Intervals intervals = new Intervals(new double[count], new double[count], new double[count]);
        workers.forEach(count, i -> {
            double[] values = draws.apply(i);
            boolean usable = values.length > 0 && Arrays.stream(values).allMatch(Double::isFinite);
            Sorted sorted = usable ? Sorted.of(values) : null;
            intervals.lower[i] = sorted == null ? Double.NaN : sorted.quantile((1 - probability) / 2);
            intervals.median[i] = sorted == null ? Double.NaN : sorted.quantile(0.5);
            intervals.upper[i] = sorted == null ? Double.NaN : sorted.quantile((1 + probability) / 2);
        });
        return intervals;
    }
}
