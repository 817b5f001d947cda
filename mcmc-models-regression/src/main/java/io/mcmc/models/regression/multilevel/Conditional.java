package io.mcmc.models.regression.multilevel;

/** The likelihood of a grouped regression's data, given all its unknowns as {@link Rows} lays them out. */
interface Conditional {
    Rows rows();

    /**
     * The log likelihood. Adds the slopes in the unknowns, and writes those in the extras.
     *
     * @param point holds the extras' values after the coefficients, as the gradient does their slopes
     */
    double logLikelihood(double[] unknowns, double[] point, double[] inUnknowns, double[] gradient);

    /** A first normal approximation to the data. */
    Working roughly();

    /** The normal approximation at some unknowns, and at the values of the extras that follow the coefficients. */
    Working around(double[] unknowns, double[] values);
}
