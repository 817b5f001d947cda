package io.mcmc.api;

/** A target that knows roughly where its posterior lies. Chains still start dispersed, around this place. */
public interface OwnStart extends Target {
    /** A value inside each parameter's support, or NaN where there is no guess. */
    double[] start();
}
