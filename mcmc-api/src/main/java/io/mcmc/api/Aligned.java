package io.mcmc.api;

/**
 * A model whose posterior has a symmetry, such as a rotation of factors, which chains may settle differently. Its draws
 * are stored as they were sampled, and aligned before any verdict, summary, table, figure or export.
 */
public interface Aligned extends Model {
    /**
     * The same quantities, with the draws of all chains brought to one orientation. It is called again whenever the
     * chains have grown, and equal draws must give equal results.
     */
    Draws align(Draws stored, Workers workers);
}
