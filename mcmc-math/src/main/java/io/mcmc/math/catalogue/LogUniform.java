package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** The distribution whose log is uniform. */
final class LogUniform implements Entry {
    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.POSITIVE.named("minimum"), Domain.ABOVE_FIRST.named("maximum"));
    }

    @Override
    public Extent support(Real[] a) {
        Real minimum = a[0];
        Real maximum = a[1];
        return Extent.between(minimum, maximum);
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        Real minimum = a[0];
        Real maximum = a[1];
        return x.log().negate().minus(logRatio(maximum, minimum).log());
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real minimum = a[0];
        Real maximum = a[1];
        Real before = logRatio(x, minimum);
        Real after = logRatio(maximum, x);
        return above ? Uniform.logShare(after, before) : Uniform.logShare(before, after);
    }

    @Override
    public double mean(double[] a) {
        double minimum = a[0];
        double maximum = a[1];
        return (maximum - minimum) / (Math.log(maximum) - Math.log(minimum));
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double minimum = a[0];
        double maximum = a[1];
        double length = (Math.log(maximum) - Math.log(minimum)) * Math.exp(logTail);
        return Math.exp(above ? Math.log(maximum) - length : Math.log(minimum) + length);
    }

    /** With its digits if the two are close, and without overflow if they are far apart. */
    private static Real logRatio(Real larger, Real smaller) {
        return larger.minus(smaller).log().minus(smaller.log()).log1pExp();
    }
}
