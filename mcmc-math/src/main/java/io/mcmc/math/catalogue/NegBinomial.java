package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** Poisson's distribution with a mean that is a gamma variate of this shape and rate. */
final class NegBinomial extends Reparameterised {
    NegBinomial() {
        super(new NegBinomial2());
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.POSITIVE.named("shape"), Domain.POSITIVE.named("rate"));
    }

    @Override
    Real[] mapped(Real[] a) {
        return new Real[] {a[0].over(a[1]), a[0]};
    }
}
