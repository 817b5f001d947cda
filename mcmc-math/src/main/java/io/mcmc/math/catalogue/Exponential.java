package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** The exponential distribution. */
final class Exponential implements Entry {
    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.POSITIVE.named("rate"));
    }

    @Override
    public Extent support(Real[] a) {
        return Extent.NOT_NEGATIVE;
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        Real rate = a[0];
        return x.times(rate).negate().plus(rate.log());
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real rate = a[0];
        Real logAbove = x.times(rate).negate();
        return above ? logAbove : logAbove.log1mExp();
    }

    @Override
    public double mean(double[] a) {
        double rate = a[0];
        return 1 / rate;
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double rate = a[0];
        return -Inversion.logTail(logTail, above, true) / rate;
    }

    @Override
    public boolean extendsBeyondSupport() {
        return true;
    }
}
