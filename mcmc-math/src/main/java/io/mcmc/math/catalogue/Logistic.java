package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** The logistic distribution. Its density is the product of its tails, in which form the compiler proves it log-concave. */
final class Logistic implements Entry {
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
        Real scale = a[1];
        return logTail(x, a, false).plus(logTail(x, a, true)).minus(scale.log());
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real location = a[0];
        Real scale = a[1];
        return x.standardised(location, scale).negateIf(!above).log1pExp().negate();
    }

    @Override
    public double mean(double[] a) {
        return a[0];
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double location = a[0];
        double scale = a[1];
        return location + (above ? -scale : scale) * (logTail - UnaryFunction.LOG1M_EXP.at(logTail));
    }

    @Override
    public Real tail(Real x, Real[] a, boolean above) {
        return Real.apply(
                UnaryFunction.INVERSE_LOGIT, x.standardised(a[0], a[1]).negateIf(above));
    }
}
