package io.mcmc.core.store;

/**
 * When a run is done.
 *
 * @param ess the bulk and tail effective sample size that the verdict asks for
 * @param maxDraws the most draws per chain, before thinning
 * @param fixed whether exactly that many are taken
 */
public record Goal(int ess, int maxDraws, boolean fixed) {}
