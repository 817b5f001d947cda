package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** Gumbel's distribution of maxima. */
final class Gumbel implements Entry {
    private static final double EULER = 0.5772156649015329;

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
        Real w = location.minus(x).over(scale);
        return x.isFinite().select(w.minus(w.exp()), Real.MINUS_INFINITY).minus(scale.log());
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real location = a[0];
        Real scale = a[1];
        Real w = location.minus(x).over(scale);
        return above
                ? Real.apply(UnaryFunction.LOG_INVERSE_CLOGLOG, w)
                : w.exp().negate();
    }

    @Override
    public double mean(double[] a) {
        double location = a[0];
        double scale = a[1];
        return location + scale * EULER;
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double location = a[0];
        double scale = a[1];
        return location - scale * Weibull.logHazard(logTail, !above);
    }
}
