package io.mcmc.math.distribution;

import java.util.random.RandomGenerator;
import org.apache.commons.numbers.gamma.LogGamma;

/** The distribution of {@code scale / g}, where g is gamma with rate 1. Its mean is {@code scale / (shape - 1)}. */
public record InverseGamma(double shape, double scale) {
    public InverseGamma {
        Checks.above(0, shape, "the shape");
        Checks.above(0, scale, "the scale");
    }

    public double logDensity(double x) {
        if (x <= 0) {
            return Double.NEGATIVE_INFINITY;
        }
        return shape * Math.log(scale) - LogGamma.value(shape) - (shape + 1) * Math.log(x) - scale / x;
    }

    public double sample(RandomGenerator random) {
        return scale / Variates.gamma(random, shape);
    }
}
