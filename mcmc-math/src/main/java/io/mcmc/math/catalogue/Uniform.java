package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;
import java.util.random.RandomGenerator;

/** The uniform distribution. */
final class Uniform implements Entry {
    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.REAL.named("lower"), Domain.ABOVE_FIRST.named("upper"));
    }

    @Override
    public Extent support(Real[] a) {
        Real lower = a[0];
        Real upper = a[1];
        return Extent.between(lower, upper);
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        Real lower = a[0];
        Real upper = a[1];
        return upper.minus(lower).log().negate();
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real lower = a[0];
        Real upper = a[1];
        return above ? logShare(upper.minus(x), x.minus(lower)) : logShare(x.minus(lower), upper.minus(x));
    }

    @Override
    public double mean(double[] a) {
        double lower = a[0];
        double upper = a[1];
        return lower / 2 + upper / 2;
    }

    @Override
    public double draw(double[] a, RandomGenerator random) {
        double lower = a[0];
        double upper = a[1];
        return lower + (upper - lower) * random.nextDouble();
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        double lower = a[0];
        double upper = a[1];
        double length = (upper - lower) * Math.exp(logTail);
        return above ? upper - length : lower + length;
    }

    @Override
    public boolean extendsBeyondSupport() {
        return true;
    }

    /** The log of one length's share of two. */
    static Real logShare(Real part, Real rest) {
        return rest.log().minus(part.log()).log1pExp().negate();
    }
}
