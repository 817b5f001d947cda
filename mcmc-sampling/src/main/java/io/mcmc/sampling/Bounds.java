package io.mcmc.sampling;

import io.mcmc.api.Support;
import io.mcmc.math.simd.Elementary;

/** The map from the real line onto a support: the identity, an exponential or a logistic function. */
public final class Bounds {
    private Bounds() {}

    public static double value(Support support, double z) {
        double lower = support.lower();
        double upper = support.upper();
        if (Double.isInfinite(upper)) {
            return Double.isInfinite(lower) ? z : lower + Elementary.exp(z);
        }
        if (Double.isInfinite(lower)) {
            return upper - Elementary.exp(z);
        }
        double gap = (upper - lower) / (1 + Elementary.exp(Math.abs(z)));
        return z < 0 ? lower + gap : upper - gap;
    }

    /** The inverse of {@link #value}. */
    public static double coordinate(Support support, double value) {
        double above = Elementary.log(value - support.lower());
        double below = Elementary.log(support.upper() - value);
        if (Double.isInfinite(support.upper())) {
            return support.isReal() ? value : above;
        }
        return Double.isInfinite(support.lower()) ? below : above - below;
    }

    public static double logJacobian(Support support, double z) {
        double width = support.upper() - support.lower();
        if (Double.isInfinite(width)) {
            return support.isReal() ? 0 : z;
        }
        return Elementary.log(width) - Math.abs(z) - 2 * Math.log1p(Elementary.exp(-Math.abs(z)));
    }

    /** The slope in z of a log density with its Jacobian, given the density's slope in the value. */
    public static double slope(Support support, double z, double slopeInValue) {
        if (support.isReal()) {
            return slopeInValue;
        }
        double stretch = Elementary.exp(logJacobian(support, z));
        if (Double.isFinite(support.upper() - support.lower())) {
            return slopeInValue * stretch - Math.tanh(z / 2);
        }
        return 1 + slopeInValue * (Double.isInfinite(support.upper()) ? stretch : -stretch);
    }
}
