package io.mcmc.api;

import java.util.List;
import java.util.random.RandomGenerator;

/** A model that reports further quantities with each draw. */
public interface Derived extends Model {
    List<Quantity> derived();

    /**
     * Completes a draw: the array starts with the parameters' values, and the derived ones are written after them. Any
     * randomness must come from the given generator.
     */
    void derive(double[] draw, RandomGenerator random);
}
