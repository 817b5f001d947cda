package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.graph.Op;
import java.util.List;
import java.util.random.RandomGenerator;

/** The sum of a normal variate and an exponential one. */
final class ExpModNormal implements Entry {
    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.REAL.named("location"), Domain.POSITIVE.named("scale"), Domain.POSITIVE.named("rate"));
    }

    @Override
    public Extent support(Real[] a) {
        return Extent.LINE;
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        Real location = a[0];
        Real scale = a[1];
        Real rate = a[2];
        return x.isFinite()
                .select(logExcess(x.standardised(location, scale), rate.times(scale)), Real.MINUS_INFINITY.plus(scale))
                .plus(rate.log());
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real location = a[0];
        Real scale = a[1];
        Real rate = a[2];
        Real z = x.standardised(location, scale);
        Real k = rate.times(scale);
        Real logAbove = Real.apply(Op.LOG_SUM_EXP, logCdf(z.negate()), logExcess(z, k));
        Real logShare = z.isBelow(k)
                .select(logMills(z.minus(k)).minus(logMills(z)), logExcess(z, k).minus(logCdf(z)));
        Real logBelow = logCdf(z).plus(logShare.log1mExp());
        Real inside = logAbove.isBelow(Guarded.LOG_HALF)
                .select(above ? logAbove : logAbove.log1mExp(), above ? logBelow.log1mExp() : logBelow);
        return x.isFinite().select(inside, logCdf(x.times(k).negateIf(above)));
    }

    @Override
    public double mean(double[] a) {
        double location = a[0];
        double rate = a[2];
        return location + 1 / rate;
    }

    @Override
    public double draw(double[] a, RandomGenerator random) {
        double location = a[0];
        double scale = a[1];
        double rate = a[2];
        return location + scale * random.nextGaussian() + random.nextExponential() / rate;
    }

    /** By how much the upper tail exceeds the normal's, which is also the density over the rate. */
    private static Real logExcess(Real z, Real k) {
        Real left = logMills(z.minus(k)).minus(z.square().times(0.5)).minus(StandardNormal.LOG_NORMALISER);
        return z.isBelow(k)
                .select(left, logCdf(z.minus(k)).plus(k.times(k.times(0.5).minus(z))));
    }

    private static Real logCdf(Real z) {
        return Real.apply(UnaryFunction.LOG_NORMAL_CDF, z);
    }

    private static Real logMills(Real z) {
        return Real.apply(UnaryFunction.LOG_MILLS_RATIO, z);
    }
}
