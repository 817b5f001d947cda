package io.mcmc.models.latent.trait;

import java.util.random.RandomGenerator;

/**
 * The posterior density of a state's loadings and link parameters, with the scores integrated out, for one chain. Where
 * the integral is estimated, the estimate is such that a Metropolis step which uses it is exact.
 */
public interface ScoreIntegral {
    /** The log density at a chain's own state, up to a constant. */
    double atCurrent(double[] state);

    /**
     * The log density at a candidate to follow the state last given to {@link #atCurrent}. The candidate's scores are
     * drawn, if the chain keeps any.
     */
    double atCandidate(double[] candidate, RandomGenerator random);

    /** An estimate of the log density that owes nothing to any chain's scores, and whose exponential is unbiased. */
    default double atFresh(double[] candidate, RandomGenerator random) {
        return atCandidate(candidate, random);
    }
}
