package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** Pareto's distribution, whose upper tail is {@code (minimum / x)^shape}. */
final class Pareto implements Entry {
    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.POSITIVE.named("minimum"), Domain.POSITIVE.named("shape"));
    }

    @Override
    public Extent support(Real[] a) {
        Real minimum = a[0];
        return Extent.from(minimum);
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        Real minimum = a[0];
        Real shape = a[1];
        return shape.plus(1)
                .negate()
                .times(x.log().minus(minimum.log()))
                .plus(shape.log().minus(minimum.log()));
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real minimum = a[0];
        Real shape = a[1];
        return new ParetoType2().logTail(x, new Real[] {minimum, minimum, shape}, above);
    }

    @Override
    public double mean(double[] a) {
        double minimum = a[0];
        double shape = a[1];
        return shape > 1 ? minimum * shape / (shape - 1) : Double.POSITIVE_INFINITY;
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double minimum = a[0];
        double shape = a[1];
        return minimum * Math.exp(-Inversion.logTail(logTail, above, true) / shape);
    }
}
