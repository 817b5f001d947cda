package io.mcmc.diagnostics;

import io.mcmc.api.Support;
import io.mcmc.math.sample.Sorted;
import io.mcmc.math.tail.ParetoFit;

/** How heavy the tails of a quantity's draws are. */
final class Tails {
    /** A tail with a smaller share of distinct values is that of a discrete quantity, which no Pareto curve fits. */
    private static final double LEAST_DISTINCT_SHARE = 0.1;

    private Tails() {}

    /** The larger Pareto shape of the unbounded sides; NaN if neither has one. */
    static double paretoK(Sorted sorted, Support support, double essTail) {
        if (Double.isNaN(essTail)) {
            return Double.NaN;
        }
        int length = ParetoFit.tailLength(sorted.size(), Math.min(1, essTail / sorted.size()));
        double lower = Double.isInfinite(support.lower()) ? shape(sorted.values(), length, -1, length) : Double.NaN;
        double upper = Double.isInfinite(support.upper())
                ? shape(sorted.values(), sorted.size() - length - 1, 1, length)
                : Double.NaN;
        return Mixing.greater(lower, upper);
    }

    /** Fits the values that follow the threshold's index in the given direction. */
    private static double shape(double[] sorted, int threshold, int direction, int length) {
        double[] excesses = new double[length];
        int distinct = 0;
        for (int i = 0; i < length; i++) {
            excesses[i] = direction * (sorted[threshold + direction * (i + 1)] - sorted[threshold]);
            distinct += i > 0 && excesses[i] == excesses[i - 1] ? 0 : 1;
        }
        return distinct < LEAST_DISTINCT_SHARE * length
                ? Double.NaN
                : ParetoFit.ofExcesses(excesses).k();
    }
}
