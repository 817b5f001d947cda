package io.mcmc.sampling.independence;

import io.mcmc.math.simd.Elementary;
import java.util.random.RandomGenerator;

/** Weights given as logarithms. */
public final class LogWeights {
    private LogWeights() {}

    /** The log of the weights' sum. */
    public static double total(double[] logWeights) {
        double largest = Double.NEGATIVE_INFINITY;
        for (double each : logWeights) {
            largest = Math.max(largest, each);
        }
        double sum = 0;
        for (double each : logWeights) {
            sum += Elementary.exp(each - largest);
        }
        return Double.isInfinite(largest) ? largest : largest + Elementary.log(sum);
    }

    /** The weights, scaled to sum to 1; all zero if they all are. */
    public static double[] shares(double[] logWeights) {
        double total = total(logWeights);
        double[] shares = new double[logWeights.length];
        for (int i = 0; i < shares.length && Double.isFinite(total); i++) {
            shares[i] = Elementary.exp(logWeights[i] - total);
        }
        return shares;
    }

    /** Draws an index from shares that sum to 1. */
    public static int pick(double[] shares, RandomGenerator random) {
        double rest = shares.length == 1 ? 0 : random.nextDouble();
        int index = 0;
        while (index < shares.length - 1 && rest >= shares[index]) {
            rest -= shares[index++];
        }
        return index;
    }
}
