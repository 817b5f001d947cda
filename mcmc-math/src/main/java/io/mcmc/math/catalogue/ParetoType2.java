package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** Lomax's distribution from a location on, whose upper tail is {@code (1 + (x - location) / scale)^-shape}. */
final class ParetoType2 implements Entry {
    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.REAL.named("location"), Domain.POSITIVE.named("scale"), Domain.POSITIVE.named("shape"));
    }

    @Override
    public Extent support(Real[] a) {
        Real location = a[0];
        return Extent.from(location);
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        Real location = a[0];
        Real scale = a[1];
        Real shape = a[2];
        return shape.plus(1)
                .negate()
                .times(x.standardised(location, scale).log1p())
                .plus(shape.log().minus(scale.log()));
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real location = a[0];
        Real scale = a[1];
        Real shape = a[2];
        Real logAbove = shape.negate().times(x.standardised(location, scale).log1p());
        return above ? logAbove : logAbove.log1mExp();
    }

    @Override
    public double mean(double[] a) {
        double location = a[0];
        double scale = a[1];
        double shape = a[2];
        return shape > 1 ? location + scale / (shape - 1) : Double.POSITIVE_INFINITY;
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double location = a[0];
        double scale = a[1];
        double shape = a[2];
        return location + scale * Math.expm1(-Inversion.logTail(logTail, above, true) / shape);
    }
}
