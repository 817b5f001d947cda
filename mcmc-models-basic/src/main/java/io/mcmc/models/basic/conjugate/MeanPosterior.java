package io.mcmc.models.basic.conjugate;

import io.mcmc.api.Prior;
import java.util.Optional;

/** The normal posterior of a mean that was measured with a known standard error. */
public record MeanPosterior(double mean, double sd) {
    /** The prior is normal, or empty if it is flat. */
    public static MeanPosterior of(Optional<Prior> prior, double estimate, double standardError) {
        if (prior.isEmpty()) {
            return new MeanPosterior(estimate, standardError);
        }
        double priorMean = prior.get().arguments().get(0);
        double priorSd = prior.get().arguments().get(1);
        double total = Math.hypot(priorSd, standardError);
        double onEstimate = priorSd / total;
        double onPrior = standardError / total;
        return new MeanPosterior(
                onEstimate * onEstimate * estimate + onPrior * onPrior * priorMean, onEstimate * standardError);
    }
}
