package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** The beta distribution, given its mean and the sum of its shapes. */
final class BetaProportion extends Reparameterised {
    BetaProportion() {
        super(new Beta());
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.PROPORTION.named("proportion"), Domain.POSITIVE.named("concentration"));
    }

    @Override
    Real[] mapped(Real[] a) {
        return new Real[] {a[0].times(a[1]), Real.ONE.minus(a[0]).times(a[1])};
    }
}
