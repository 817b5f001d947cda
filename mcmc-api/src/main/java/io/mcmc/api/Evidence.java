package io.mcmc.api;

import java.util.Map;

/**
 * A marginal likelihood.
 *
 * @param standardError the Monte Carlo error of the logarithm; 0 for a closed form or quadrature
 * @param conditional where the model averages over a choice, such as {@code m}: for that name, the log marginal
 *     likelihood given each of its values
 */
public record Evidence(
        double logMarginalLikelihood,
        double standardError,
        String method,
        Map<String, Map<String, Double>> conditional) {
    public Evidence(double logMarginalLikelihood, double standardError, String method) {
        this(logMarginalLikelihood, standardError, method, Map.of());
    }
}
