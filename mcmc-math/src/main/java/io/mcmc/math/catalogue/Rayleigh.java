package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** Rayleigh's distribution: that of the length of two normal variates whose sd is the scale. */
final class Rayleigh extends Reparameterised {
    Rayleigh() {
        super(new Weibull());
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.POSITIVE.named("scale"));
    }

    @Override
    Real[] mapped(Real[] a) {
        return new Real[] {Real.of(2), a[0].times(Math.sqrt(2))};
    }
}
