package io.mcmc.api;

import java.util.random.RandomGenerator;

/** A model that can simulate its own data, for predictive checks and simulation-based calibration. */
public interface Replicable extends Observed {
    /**
     * Overwrites {@code values} with a fresh response for every observation, coded as {@link Observations#values} is.
     *
     * @param draw the parameters' values, followed by those of any {@link Derived} quantities
     */
    void replicate(double[] draw, RandomGenerator random, double[] values);
}
