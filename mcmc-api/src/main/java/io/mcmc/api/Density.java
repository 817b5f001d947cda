package io.mcmc.api;

/**
 * A log density, up to a constant. An implementation may add {@link Gradient}, {@link Hessian}, {@link BatchDensity}
 * and {@link SingleMode} to be sampled faster.
 */
public interface Density {
    /**
     * The log density at a point, which it must neither change nor keep; negative infinity where the density is zero.
     * The marginal likelihood is the integral of its exponential, so it is right only if no constant is left out.
     */
    double logDensity(double[] point);
}
