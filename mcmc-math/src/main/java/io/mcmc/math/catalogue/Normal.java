package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import io.mcmc.math.distribution.StandardNormal;
import java.util.List;
import java.util.random.RandomGenerator;

/** The normal distribution. Its log density is a square times a steady factor, which the compiler sums over rows once. */
final class Normal implements Entry {
    /** A fixed sd beyond this or its reciprocal divides before anything is squared, which might overflow. */
    private static final double LARGEST_SQUARED = 1e100;

    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.REAL.named("mean"), Domain.POSITIVE.named("sd"));
    }

    @Override
    public Extent support(Real[] a) {
        return Extent.LINE;
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        Real mean = a[0];
        Real sd = a[1];
        if (sd.value() > LARGEST_SQUARED || (sd.value() > 0 && sd.value() < 1 / LARGEST_SQUARED)) {
            return logDensity(x.standardised(mean, sd), Real.all(0, 1)).minus(sd.log());
        }
        return x.minus(mean)
                .square()
                .times(Real.of(-0.5).over(sd.square()))
                .minus(sd.log().plus(StandardNormal.LOG_NORMALISER));
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real mean = a[0];
        Real sd = a[1];
        return Real.apply(UnaryFunction.LOG_NORMAL_CDF, x.standardised(mean, sd).negateIf(above));
    }

    @Override
    public double mean(double[] a) {
        return a[0];
    }

    @Override
    public double draw(double[] a, RandomGenerator random) {
        double mean = a[0];
        double sd = a[1];
        return mean + sd * random.nextGaussian();
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double mean = a[0];
        double sd = a[1];
        return mean + (above ? -sd : sd) * StandardNormal.quantileOfLog(logTail);
    }

    @Override
    public Real tail(Real x, Real[] a, boolean above) {
        return Real.apply(UnaryFunction.NORMAL_CDF, x.standardised(a[0], a[1]).negateIf(above));
    }

    @Override
    public boolean checksItself() {
        return true;
    }
}
