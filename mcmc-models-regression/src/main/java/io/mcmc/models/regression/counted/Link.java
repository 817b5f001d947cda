package io.mcmc.models.regression.counted;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.likelihood.Family;
import io.mcmc.math.likelihood.Logit;
import io.mcmc.math.likelihood.Probit;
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

    Family family(Kernels kernels) {
        return this == LOGIT ? new Logit(kernels) : new Probit(kernels);
    }
}
