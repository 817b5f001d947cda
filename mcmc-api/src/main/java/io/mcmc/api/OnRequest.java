package io.mcmc.api;

/**
 * A model with quantities that are too many to store and follow from those that are. Users reach them by name; they
 * take no part in the verdict on convergence.
 */
public interface OnRequest extends Model {
    /** The further quantities, draw for draw. Each should be computed only when its values are asked for. */
    Draws onRequest(Draws stored);
}
