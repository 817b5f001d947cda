package io.mcmc.math.likelihood;

import io.mcmc.api.BatchDensity;
import io.mcmc.api.Gradient;

/** A log likelihood that has a gradient and can be evaluated at many points in one pass over the data. */
public interface Likelihood extends Gradient, BatchDensity {
    @Override
    default double logDensity(double[] point) {
        double[] value = new double[1];
        logDensities(new double[][] {point}, 1, value);
        return value[0];
    }
}
