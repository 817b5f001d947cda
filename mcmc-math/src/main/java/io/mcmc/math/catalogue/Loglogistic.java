package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** The distribution of the exponential of a logistic variate. The scale is its median. */
final class Loglogistic implements Entry {
    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.POSITIVE.named("scale"), Domain.POSITIVE.named("shape"));
    }

    @Override
    public Extent support(Real[] a) {
        return Extent.POSITIVE;
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        Real scale = a[0];
        Real shape = a[1];
        Real logOdds = shape.times(x.log().minus(scale.log()));
        return logOdds.minus(logOdds.log1pExp().times(2)).minus(x.log()).plus(shape.log());
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real scale = a[0];
        Real shape = a[1];
        return shape.times(x.log().minus(scale.log()))
                .negateIf(!above)
                .log1pExp()
                .negate();
    }

    @Override
    public double mean(double[] a) {
        double scale = a[0];
        double shape = a[1];
        return shape > 1 ? scale * Math.PI / shape / Math.sin(Math.PI / shape) : Double.POSITIVE_INFINITY;
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double scale = a[0];
        double shape = a[1];
        return scale * Math.exp((logTail - UnaryFunction.LOG1M_EXP.at(logTail)) / (above ? -shape : shape));
    }
}
