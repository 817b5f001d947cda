package io.mcmc.models.basic.normal;

import io.mcmc.api.InputException;
import io.mcmc.api.Prior;
import io.mcmc.api.Priors;
import io.mcmc.api.Support;
import java.util.Optional;

/**
 * Independent priors on the mean and on one measure of the spread.
 *
 * @param onMean empty if flat
 * @param onSpread empty if flat in its logarithm
 */
record NormalPriors(Optional<Prior> onMean, Spread spread, Optional<Prior> onSpread) {
    static final String MEAN = "mu";

    static NormalPriors of(Priors priors) {
        Optional<Prior> onMean = priors.stated(MEAN, Support.REAL);
        if (onMean.isEmpty()) {
            priors.record(MEAN, "flat", false);
        }
        NormalPriors found = new NormalPriors(onMean, Spread.SIGMA, Optional.empty());
        for (Spread spread : Spread.values()) {
            Optional<Prior> stated = priors.stated(spread.label(), Support.POSITIVE);
            if (stated.isPresent() && found.onSpread.isPresent()) {
                throw new InputException(found.spread.label() + " and " + spread.label()
                        + " both have a prior, but each fixes the other. Keep one.");
            }
            found = stated.isPresent() ? new NormalPriors(onMean, spread, stated) : found;
        }
        if (found.onSpread.isEmpty()) {
            priors.record(Spread.SIGMA.label(), "flat in its logarithm", false);
        }
        return found;
    }

    /** Whether the mean can be integrated out in closed form. */
    boolean meanIsConjugate() {
        return onMean.isEmpty() || onMean.get().family().equals("normal");
    }

    Support meanSupport() {
        return onMean.map(Prior::support).orElse(Support.REAL);
    }

    Support spreadSupport() {
        return onSpread.map(Prior::support).orElse(Support.POSITIVE);
    }

    double logDensity(double mu, double spreadValue) {
        return (onMean.isPresent() ? onMean.get().logDensity(mu) : 0)
                + (onSpread.isPresent() ? onSpread.get().logDensity(spreadValue) : -Math.log(spreadValue));
    }

    void gradient(double mu, double spreadValue, double[] gradient) {
        gradient[0] = onMean.isPresent() ? onMean.get().slope(mu) : 0;
        gradient[1] = onSpread.isPresent() ? onSpread.get().slope(spreadValue) : -1 / spreadValue;
    }
}
