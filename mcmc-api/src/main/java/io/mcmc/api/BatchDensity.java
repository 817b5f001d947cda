package io.mcmc.api;

/** A density that is cheaper at many points together, such as by one pass over the data. */
public interface BatchDensity extends Density {
    /** Writes the log densities of the first {@code count} points. None may depend on which others are in the batch. */
    void logDensities(double[][] points, int count, double[] logDensities);
}
