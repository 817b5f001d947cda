package io.mcmc.math.transform;

import io.mcmc.math.simd.Elementary;

/**
 * Rising values as sums of gaps, on stretches of longer arrays. Where the coordinates are the logs of the gaps, the log
 * Jacobian is their sum.
 */
public final class Cutpoints {
    private Cutpoints() {}

    /**
     * Writes so many values above a floor; the two stretches may be the same. A gap that is lost in rounding still leaves
     * a value above the one before.
     */
    public static void fromLogGaps(double floor, double[] logGaps, int from, double[] values, int to, int count) {
        double below = floor;
        for (int i = 0; i < count; i++) {
            double value = below + Elementary.exp(logGaps[from + i]);
            below = value == below ? Math.nextUp(below) : value;
            values[to + i] = below;
        }
    }

    /** The inverse of {@link #fromLogGaps}. The two stretches may be the same. */
    public static void toLogGaps(double floor, double[] values, int from, double[] logGaps, int to, int count) {
        for (int i = count - 1; i >= 0; i--) {
            logGaps[to + i] = Math.log(values[from + i] - (i == 0 ? floor : values[from + i - 1]));
        }
    }

    /**
     * Adds the derivatives in the log gaps of a function, given those in the values and in the log Jacobian.
     *
     * @param from where both the values and their derivatives start
     * @return the derivative in the floor
     */
    public static double addAdjoints(
            double floor,
            double[] values,
            double[] ofValues,
            int from,
            double ofLogJacobian,
            double[] ofLogGaps,
            int to,
            int count) {
        double ofLater = 0;
        for (int i = count - 1; i >= 0; i--) {
            ofLater += ofValues[from + i];
            ofLogGaps[to + i] += ofLogJacobian + ofLater * (values[from + i] - (i == 0 ? floor : values[from + i - 1]));
        }
        return ofLater;
    }

    /** Replaces gaps above zero by the values, for a sampler that keeps the gaps positive in its own way. */
    public static void fromGaps(double[] values, int from, int count) {
        for (int i = from + 1; i < from + count; i++) {
            values[i] += values[i - 1];
        }
    }

    /** The inverse of {@link #fromGaps}. */
    public static void toGaps(double[] values, int from, int count) {
        for (int i = from + count - 1; i > from; i--) {
            values[i] -= values[i - 1];
        }
    }
}
