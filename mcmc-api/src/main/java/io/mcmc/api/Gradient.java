package io.mcmc.api;

/** A density that can differentiate itself. */
public interface Gradient extends Density {
    /** Returns the log density and overwrites {@code gradient}, which may hold anything where the density is zero. */
    double logDensity(double[] point, double[] gradient);
}
