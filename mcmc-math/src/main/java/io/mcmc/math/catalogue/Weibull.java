package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** Weibull's distribution, whose cumulative hazard is {@code (x / scale)^shape}. */
final class Weibull implements Entry {
    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.POSITIVE.named("shape"), Domain.POSITIVE.named("scale"));
    }

    @Override
    public Extent support(Real[] a) {
        return Extent.NOT_NEGATIVE;
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        Real shape = a[0];
        Real scale = a[1];
        Real logZ = x.log().minus(scale.log());
        return shape.minus(1)
                .weighs(logZ)
                .minus(shape.times(logZ).exp())
                .plus(shape.log().minus(scale.log()));
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real shape = a[0];
        Real scale = a[1];
        Real logHazard = shape.times(x.log().minus(scale.log()));
        return above ? logHazard.exp().negate() : Real.apply(UnaryFunction.LOG_INVERSE_CLOGLOG, logHazard);
    }

    @Override
    public double mean(double[] a) {
        double shape = a[0];
        double scale = a[1];
        return scale * UnaryFunction.GAMMA.at(1 + 1 / shape);
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double shape = a[0];
        double scale = a[1];
        return scale * Math.exp(logHazard(logTail, above) / shape);
    }

    /** The log of the cumulative hazard at which a tail has a log probability. A lower tail that underflows equals it. */
    static double logHazard(double logTail, boolean above) {
        return !above && Math.exp(logTail) < Double.MIN_NORMAL
                ? logTail
                : Math.log(-Inversion.logTail(logTail, above, true));
    }
}
