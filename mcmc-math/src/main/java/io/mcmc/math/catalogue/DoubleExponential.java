package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import io.mcmc.math.graph.Op;
import java.util.List;

/** Laplace's distribution. */
final class DoubleExponential implements Entry {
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
        return Real.apply(Op.ABS, x.minus(location))
                .times(Real.of(-1).over(scale))
                .minus(scale.times(2).log());
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real location = a[0];
        Real scale = a[1];
        Real z = x.standardised(location, scale).negateIf(above);
        return z.isBelow(Real.ZERO)
                .select(z.plus(Guarded.LOG_HALF), Guarded.LOG_HALF.minus(z).log1mExp());
    }

    @Override
    public double mean(double[] a) {
        return a[0];
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double location = a[0];
        double scale = a[1];
        double logHalf = Guarded.LOG_HALF.value();
        double z = logTail < logHalf ? logTail - logHalf : logHalf - UnaryFunction.LOG1M_EXP.at(logTail);
        return location + (above ? -scale : scale) * z;
    }
}
