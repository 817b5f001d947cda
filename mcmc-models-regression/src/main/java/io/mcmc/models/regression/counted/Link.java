package io.mcmc.models.regression.counted;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.likelihood.Family;
import io.mcmc.math.likelihood.Logit;
import io.mcmc.math.likelihood.Probit;
import io.mcmc.math.regression.NormalMeans;
import io.mcmc.math.simd.Kernels;

/** How a linear predictor gives the probability of a success. */
enum Link {
    LOGIT(1),
    PROBIT(0.625);

    /** The linear predictor's scale, relative to the logit's. */
    final double spread;

    Link(double spread) {
        this.spread = spread;
    }

    double logProbability(double eta) {
        return this == LOGIT ? Logit.logProbability(eta) : StandardNormal.logCdf(eta);
    }

    /** The probability of a success, averaged over a normal linear predictor. */
    double meanProbability(double centre, double variance) {
        return this == LOGIT
                ? NormalMeans.logistic(centre, variance)
                : StandardNormal.cdf(centre / Math.sqrt(1 + variance));
    }

    Family family(Kernels kernels) {
        return this == LOGIT ? new Logit(kernels) : new Probit(kernels);
    }
}
