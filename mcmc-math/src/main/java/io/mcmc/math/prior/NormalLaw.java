package io.mcmc.math.prior;

import io.mcmc.api.Support;
import io.mcmc.math.distribution.StandardNormal;
import java.util.random.RandomGenerator;

/** The standard normal, whose tails never underflow here as they do in the library's. */
final class NormalLaw implements Law {
    @Override
    public Support support() {
        return Support.REAL;
    }

    @Override
    public double logDensity(double x) {
        return StandardNormal.logDensity(x);
    }

    @Override
    public double slope(double x) {
        return -x;
    }

    @Override
    public double logTail(double x, boolean above) {
        return StandardNormal.logCdf(above ? -x : x);
    }

    @Override
    public double quantile(double logTail, boolean above) {
        return (above ? -1 : 1) * StandardNormal.quantileOfLog(logTail);
    }

    @Override
    public double sample(RandomGenerator random) {
        return random.nextGaussian();
    }
}
