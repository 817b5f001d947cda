package io.mcmc.models.basic.normal;

import io.mcmc.api.Observations;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.sample.Moments;

/**
 * Observations with their sufficient statistics.
 *
 * @param count how many enter the likelihood: none when only the prior is sampled
 * @param squares the sum of squares about the mean
 */
record NormalSample(Observations observations, int count, double mean, double squares) {
    static NormalSample of(Observations observations) {
        double[] values = observations.values();
        double squares = values.length == 1 ? 0 : Moments.variance(values) * (values.length - 1);
        return new NormalSample(observations, values.length, Moments.mean(values), squares);
    }

    NormalSample withoutLikelihood() {
        return new NormalSample(observations, 0, mean, 0);
    }

    /** The sum of squared standardised residuals. */
    double misfit(double mu, double sigma) {
        double shift = (mean - mu) / sigma;
        return squares / sigma / sigma + (count == 0 ? 0 : count * shift * shift);
    }

    double logLikelihood(double mu, double sigma) {
        return -0.5 * misfit(mu, sigma) - count * (Math.log(sigma) + StandardNormal.LOG_NORMALISER);
    }
}
