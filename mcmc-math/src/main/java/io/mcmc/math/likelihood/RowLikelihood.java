package io.mcmc.math.likelihood;

/**
 * The log likelihood of a block's rows, given their linear predictors. A point holds the coefficients and then any
 * further parameters. An instance has working arrays, and so serves one thread.
 */
public interface RowLikelihood {
    /** The weighted sum over the rows. It may overwrite {@code eta}. */
    double total(Block block, double[] eta, double[] point);

    /**
     * As {@link #total}, leaving in {@code eta} the derivative of the sum with respect to each of its elements, and
     * adding to {@code gradient} those with respect to the further parameters.
     */
    double differentiate(Block block, double[] eta, double[] point, double[] gradient);

    /** The part of the log likelihood that depends on no linear predictor. */
    default double rest(double[] point) {
        return 0;
    }

    /** Adds the derivatives of {@link #rest}. */
    default void addRestSlopes(double[] point, double[] gradient) {}
}
