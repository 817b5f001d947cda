package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** The chi-square distribution. */
final class ChiSquare extends Reparameterised {
    ChiSquare() {
        super(new Gamma());
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.POSITIVE.named("df"));
    }

    @Override
    Real[] mapped(Real[] a) {
        return new Real[] {a[0].times(0.5), Real.of(0.5)};
    }
}
