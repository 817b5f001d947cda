package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** Poisson's distribution, given the log of its mean, in which the compiler proves it log-concave. */
final class PoissonLog extends Reparameterised {
    PoissonLog() {
        super(new Poisson());
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.EXTENDED.named("log_mean"));
    }

    @Override
    Real[] mapped(Real[] a) {
        return new Real[] {a[0].exp()};
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        return x.weighs(a[0]).minus(a[0].exp()).minus(x.plus(1).logGamma());
    }

    /** Where the mean underflows, the upper tail is its first term. */
    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real tail = super.logTail(x, a, above);
        return above ? a[0].isBelow(Real.of(Math.log(Double.MIN_NORMAL))).select(logDensity(x.plus(1), a), tail) : tail;
    }
}
