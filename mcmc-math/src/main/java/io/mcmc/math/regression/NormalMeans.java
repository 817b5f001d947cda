package io.mcmc.math.regression;

import io.mcmc.api.ResponseScale;
import io.mcmc.api.Support;
import io.mcmc.math.distribution.StandardNormal;

/** The means of functions of a normal variable, in closed form or by quadrature, so with no simulation noise. */
public final class NormalMeans {
    /** In sds. The normal density beyond is under 1e-12 of its peak. */
    private static final double REACH = 7.5;

    /**
     * The trapezoid rule's step on the logit scale. The logistic function has poles at ±πi, so the error is of the order
     * of exp(-2π² / step), or 1e-12.
     */
    private static final double STEP = 0.7;

    /** Above this sd it takes fewer points to integrate over the logistic variable than over the normal one. */
    private static final double WIDE = 8;

    /** The logistic density beyond so many steps is under 1e-15. */
    private static final int LOGISTIC_STEPS = 50;

    /** The exponential of anything smaller is finite, with room for the steps that follow. */
    private static final double LARGEST_LOGIT = 500;

    private NormalMeans() {}

    /** The mean of y, where its transform is normal but recorded at a limit whenever it passes it. */
    public static double untransformed(ResponseScale scale, double centre, double variance, Support limits) {
        double sd = Math.sqrt(variance);
        double low = (limits.lower() - centre) / sd;
        double high = (limits.upper() - centre) / sd;
        double m = scale.rate() * centre;
        double s = scale.rate() * sd;
        double inside = between(low, high);
        double within =
                switch (scale.inverse()) {
                    case IDENTITY -> m * inside + s * (edge(low, 1, 0) - edge(high, 1, 0));
                    case EXPONENTIAL -> Math.exp(m + s * s / 2) * between(low - s, high - s);
                    case SQUARE -> (m * m + s * s) * inside + s * (edge(low, 2 * m, s) - edge(high, 2 * m, s));
                };
        return within
                - scale.shift() * inside
                + (Double.isFinite(low) ? StandardNormal.cdf(low) * scale.undo(limits.lower()) : 0)
                + (Double.isFinite(high) ? StandardNormal.cdf(-high) * scale.undo(limits.upper()) : 0);
    }

    private static double between(double low, double high) {
        if (Double.isInfinite(low) && Double.isInfinite(high)) {
            return 1;
        }
        return low > 0
                ? StandardNormal.cdf(-low) - StandardNormal.cdf(-high)
                : StandardNormal.cdf(high) - StandardNormal.cdf(low);
    }

    /** (a + b z) φ(z). */
    private static double edge(double z, double a, double b) {
        return Double.isFinite(z) ? (a + b * z) * Math.exp(StandardNormal.logDensity(z)) : 0;
    }

    /** The mean of 1 / (1 + exp(-x)) for a normal x. */
    public static double logistic(double centre, double variance) {
        if (centre > 0) {
            return 1 - logistic(-centre, variance);
        }
        double sd = Math.sqrt(variance);
        if (sd > WIDE) {
            double sum = 0;
            for (int i = -LOGISTIC_STEPS; i <= LOGISTIC_STEPS; i++) {
                sum += StandardNormal.cdf((centre + i * STEP) / sd) / (2 + 2 * Math.cosh(i * STEP));
            }
            return STEP * sum;
        }
        if (centre < -LARGEST_LOGIT) {
            return Math.exp(centre + variance / 2);
        }
        // Both the odds and the normal weights follow by multiplication from one point to the next.
        double step = STEP / Math.sqrt(1 + variance);
        double growth = Math.exp(sd * step);
        double decay = Math.exp(-step * step / 2);
        double above = Math.exp(centre);
        double below = above;
        double sum = above / (1 + above);
        double weight = 1;
        double ratio = decay;
        // For a rare event the integrand peaks as far as one variance above the centre.
        for (int i = 1; i * step < REACH + sd; i++) {
            weight *= ratio;
            ratio *= decay * decay;
            above *= growth;
            below /= growth;
            sum += weight * (above / (1 + above) + below / (1 + below));
        }
        return sum * step * Math.exp(-StandardNormal.LOG_NORMALISER);
    }
}
