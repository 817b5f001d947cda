/**
 * The sweep: awkward simulated data for every model, each fitted at four seeds. Start at {@link io.mcmc.stress.Sweep};
 * each class named {@code ...Problems} makes the data for one family of models.
 */
package io.mcmc.stress;
