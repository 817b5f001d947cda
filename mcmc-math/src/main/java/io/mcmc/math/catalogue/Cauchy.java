package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** The Cauchy distribution: Student's t with one degree of freedom. */
final class Cauchy implements Entry {
    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.REAL.named("location"), Domain.POSITIVE.named("scale"));
    }

    @Override
    public Extent support(Real[] a) {
        return Extent.LINE;
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        Real location = a[0];
        Real scale = a[1];
        return x.minus(location)
                .times(Real.ONE.over(scale))
                .square()
                .log1p()
                .negate()
                .minus(scale.times(Math.PI).log());
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real location = a[0];
        Real scale = a[1];
        return Real.apply(
                StudentT.LogCdf.STANDARD, x.standardised(location, scale).negateIf(above), Real.ONE);
    }

    @Override
    public double mean(double[] a) {
        return Double.NaN;
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double location = a[0];
        double scale = a[1];
        double tail = Math.exp(logTail);
        double z = tail < 0.25
                ? -1 / Math.tan(Math.PI * tail)
                : tail > 0.75 ? -1 / Math.tan(Math.PI * Math.expm1(logTail)) : Math.tan(Math.PI * (tail - 0.5));
        return location + (above ? -scale : scale) * z;
    }
}
