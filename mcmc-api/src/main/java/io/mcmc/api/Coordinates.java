package io.mcmc.api;

/**
 * A posterior as a density over all of real space, the Jacobian of the map to the parameters included. Searches start
 * around the origin, at a distance of about 1.
 */
public interface Coordinates extends Density {
    int dimension();

    /** Writes the parameters' values at a point to the start of {@code values}. */
    void toParameters(double[] point, double[] values);

    /** The inverse of {@link #toParameters}. */
    void toPoint(double[] values, double[] point);

    /** False if several points have the same values. {@link #toPoint} then picks one, and cannot recover a draw's own. */
    default boolean isOneToOne() {
        return true;
    }
}
