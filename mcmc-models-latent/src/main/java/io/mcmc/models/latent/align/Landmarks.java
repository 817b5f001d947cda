package io.mcmc.models.latent.align;

/**
 * Loadings that follow from the model and its data alone, and so settle alike at every seed what the draws leave to
 * chance. They are standardised, with a row for each factor of one group.
 */
public interface Landmarks {
    /** Any orientation that leans towards every mode, from which the search for the common mean starts. */
    double[][] guess();

    /** The draws of a chain with a fixed seed, by column, factor and draw. They are asked for only to settle a tie. */
    double[][][] pilot();
}
