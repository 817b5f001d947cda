package io.mcmc.math.distribution;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The standard normal distribution, accurate in logs where its tails underflow. */
public final class StandardNormal {
    /** The logarithm of the square root of two pi. */
    public static final double LOG_NORMALISER = 0.9189385332046728;

    private static final double ROOT_TWO = Math.sqrt(2);
    private static final double LOG_HALF = -Math.log(2);
    private static final double LOG_SMALLEST_TAIL = -700;
    private static final int NEWTON_STEPS = 4;

    private StandardNormal() {}

    public static double logDensity(double z) {
        return -0.5 * z * z - LOG_NORMALISER;
    }

    public static double cdf(double z) {
        return 0.5 * Erfc.value(-z / ROOT_TWO);
    }

    public static double logCdf(double z) {
        return z > 0 ? Math.log1p(-cdf(-z)) : Math.log(0.5 * Erfcx.value(-z / ROOT_TWO)) - 0.5 * z * z;
    }

    /** The derivative of {@link #logCdf}: the density over the distribution function. */
    public static double logCdfSlope(double z) {
        return 2 * Math.exp(-LOG_NORMALISER) / Erfcx.value(-z / ROOT_TWO);
    }

    /** The inverse of {@link #cdf}; NaN outside [0, 1]. */
    public static double quantile(double probability) {
        return -ROOT_TWO * InverseErfc.value(2 * probability);
    }

    /** The inverse of {@link #logCdf}. */
    public static double quantileOfLog(double logProbability) {
        if (logProbability > LOG_HALF) {
            return -quantile(-Math.expm1(logProbability));
        }
        if (logProbability > LOG_SMALLEST_TAIL || Double.isInfinite(logProbability)) {
            return quantile(Math.exp(logProbability));
        }
        double z = -Math.sqrt(-2 * logProbability);
        for (int step = 0; step < NEWTON_STEPS; step++) {
            z -= (logCdf(z) - logProbability) / logCdfSlope(z);
        }
        return z;
    }
}
