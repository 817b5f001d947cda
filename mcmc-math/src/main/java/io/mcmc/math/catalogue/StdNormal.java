package io.mcmc.math.catalogue;

import java.util.List;

/** The normal distribution with mean 0 and sd 1. */
final class StdNormal extends Reparameterised {
    StdNormal() {
        super(new Normal());
    }

    @Override
    public List<Parameter> parameters() {
        return List.of();
    }

    @Override
    Real[] mapped(Real[] a) {
        return new Real[] {Real.ZERO, Real.ONE};
    }
}
