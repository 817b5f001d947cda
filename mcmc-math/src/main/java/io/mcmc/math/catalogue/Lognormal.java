package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;
import java.util.random.RandomGenerator;

/** The distribution of the exponential of a normal variate. */
final class Lognormal implements Entry {
    private final Normal normal = new Normal();

    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.REAL.named("meanlog"), Domain.POSITIVE.named("sdlog"));
    }

    @Override
    public Extent support(Real[] a) {
        return Extent.POSITIVE;
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        return normal.logDensity(x.log(), a).minus(x.log());
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        return normal.logTail(x.log(), a, above);
    }

    @Override
    public double mean(double[] a) {
        double meanlog = a[0];
        double sdlog = a[1];
        return Math.exp(meanlog + sdlog * sdlog / 2);
    }

    @Override
    public double draw(double[] a, RandomGenerator random) {
        return Math.exp(normal.draw(a, random));
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        return Math.exp(normal.quantile(logTail, above, a));
    }
}
