package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** The distribution of {@code df scale^2} over a chi-square variate. */
final class ScaledInvChiSquare extends Reparameterised {
    ScaledInvChiSquare() {
        super(new InvGamma());
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.POSITIVE.named("df"), Domain.POSITIVE.named("scale"));
    }

    @Override
    Real[] mapped(Real[] a) {
        return new Real[] {a[0].times(0.5), a[0].times(0.5).times(a[1].square())};
    }
}
