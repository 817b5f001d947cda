package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** The distribution of 0 or 1, given the probability of 1. */
final class Bernoulli extends Reparameterised {
    Bernoulli() {
        super(new Binomial());
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.PROBABILITY.named("probability"));
    }

    @Override
    Real[] mapped(Real[] a) {
        return new Real[] {Real.ONE, a[0]};
    }
}
