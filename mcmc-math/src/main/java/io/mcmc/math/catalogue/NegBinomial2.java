package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import java.util.List;

/** The negative binomial distribution, whose variance is {@code mean + mean^2 / size}. */
final class NegBinomial2 extends Reparameterised {
    NegBinomial2() {
        super(new NegBinomial2Log());
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.NOT_NEGATIVE.named("mean"), Domain.POSITIVE.named("size"));
    }

    @Override
    Real[] mapped(Real[] a) {
        return new Real[] {a[0].log(), a[1]};
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        if (a[0].isExponential()) {
            return super.logDensity(x, a);
        }
        Real size = a[1];
        Real odds = a[0].over(size);
        return x.weighs(odds.log())
                .minus(x.plus(size).times(odds.log1p()))
                .plus(NegBinomial2Log.logCoefficient(x, size));
    }
}
