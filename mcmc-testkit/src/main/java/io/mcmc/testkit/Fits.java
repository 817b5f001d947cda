package io.mcmc.testkit;

import io.mcmc.core.Fit;
import io.mcmc.core.request.FitOptions;
import io.mcmc.math.distribution.StandardNormal;

/** Variations on a fit. */
final class Fits {
    private Fits() {}

    /** A copy that samples to an effective sample size, whatever the original asks for. */
    static Fit toEss(Fit fit, int ess, long seed) {
        Fit copy = fit.copy();
        FitOptions.STOPPING.forEach(copy::without);
        return copy.minEss(ess).seed(seed);
    }

    /** The size that the largest of so many standard normal scores passes in at most one case in 10,000. */
    static double limit(int scores) {
        return -StandardNormal.quantile(0.5e-4 / scores);
    }
}
