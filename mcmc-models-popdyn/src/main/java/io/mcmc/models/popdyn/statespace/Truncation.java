package io.mcmc.models.popdyn.statespace;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.sampling.independence.LogWeights;

/** The monotone map from a standard normal to one that is kept within an interval. */
record Truncation(double sign, double logBelow, double logMass) {
    /** Bounds further out than this hold no mass that a double could show. */
    private static final double FAR = 9;

    private static final Truncation NONE = new Truncation(1, Double.NEGATIVE_INFINITY, 0);

    /** An interval in the upper tail is mirrored, since probabilities are precise only in the lower. */
    static Truncation to(double lower, double upper) {
        if (lower < -FAR && upper > FAR) {
            return NONE;
        }
        boolean mirrored = lower + upper > 0;
        double logBelow = StandardNormal.logCdf(mirrored ? -upper : lower);
        double logUpTo = StandardNormal.logCdf(mirrored ? -lower : upper);
        return new Truncation(mirrored ? -1 : 1, logBelow, logDifference(logUpTo, logBelow));
    }

    double inside(double noise) {
        if (logMass == 0) {
            return noise;
        }
        double logShare = logMass + StandardNormal.logCdf(sign * noise);
        return sign * StandardNormal.quantileOfLog(Math.min(0, LogWeights.total(new double[] {logBelow, logShare})));
    }

    /** The inverse of {@link #inside}. */
    double noise(double inside) {
        if (logMass == 0) {
            return inside;
        }
        double logShare = logDifference(StandardNormal.logCdf(sign * inside), logBelow) - logMass;
        return sign * StandardNormal.quantileOfLog(Math.min(0, logShare));
    }

    private static double logDifference(double logLarger, double logSmaller) {
        return logLarger + Math.log(-Math.expm1(logSmaller - logLarger));
    }
}
