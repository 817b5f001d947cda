/**
 * The posterior of breaks in a series, summed over all their placings (Fearnhead 2006). A model describes its
 * {@link io.mcmc.sampling.breaks.Segments}, and {@link io.mcmc.sampling.breaks.BreakPosterior} gives the sampler and
 * the evidence.
 *
 * <p>Rows count from 0. A break's position is the first row of the new regime, and a path is the array of 0, the
 * positions in order, and the number of rows.
 */
package io.mcmc.sampling.breaks;
