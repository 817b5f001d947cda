package io.mcmc.api;

/**
 * A marginal likelihood.
 *
 * @param standardError the Monte Carlo error of the logarithm; 0 for a closed form or quadrature
 */
public record Evidence(double logMarginalLikelihood, double standardError, String method) {}
