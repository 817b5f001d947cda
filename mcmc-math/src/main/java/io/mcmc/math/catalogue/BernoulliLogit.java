package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** The distribution of 0 or 1, given the log odds of 1. */
final class BernoulliLogit extends Reparameterised {
    BernoulliLogit() {
        super(new BinomialLogit());
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.REAL.named("log_odds"));
    }

    @Override
    Real[] mapped(Real[] a) {
        return new Real[] {Real.ONE, a[0]};
    }
}
