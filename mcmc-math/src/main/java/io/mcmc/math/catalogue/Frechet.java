package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** Frechet's distribution: that of {@code scale / w}, for a Weibull variate w of scale 1. */
final class Frechet implements Entry {
    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.POSITIVE.named("shape"), Domain.POSITIVE.named("scale"));
    }

    @Override
    public Extent support(Real[] a) {
        return Extent.POSITIVE;
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        Real shape = a[0];
        Real scale = a[1];
        Real w = shape.times(scale.log().minus(x.log()));
        return w.minus(w.exp()).minus(x.log()).plus(shape.log());
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real shape = a[0];
        Real scale = a[1];
        return new Gumbel().logTail(x.log(), new Real[] {scale.log(), Real.ONE.over(shape)}, above);
    }

    @Override
    public double mean(double[] a) {
        double shape = a[0];
        double scale = a[1];
        return shape > 1 ? scale * UnaryFunction.GAMMA.at(1 - 1 / shape) : Double.POSITIVE_INFINITY;
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double shape = a[0];
        double scale = a[1];
        return scale * Math.exp(-Weibull.logHazard(logTail, !above) / shape);
    }
}
