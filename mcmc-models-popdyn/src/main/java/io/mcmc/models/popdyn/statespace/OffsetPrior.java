package io.mcmc.models.popdyn.statespace;

import io.mcmc.api.Prior;
import java.util.Optional;

/**
 * An offset's prior, with the approximation {@code pull * x - precision * x^2 / 2} of its log density that steers the
 * guide, and the bounds that the guide keeps to.
 */
record OffsetPrior(Optional<Prior> ofExponential, double precision, double pull, double lower, double upper) {
    private static final double STEP = 1e-4;

    /** Expands the prior about an offset, or about its own median if that offset is outside it. */
    static OffsetPrior about(Optional<Prior> stated, double offset) {
        if (stated.isEmpty()) {
            return new OffsetPrior(stated, 0, 0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        Prior prior = stated.get();
        double lower = Math.log(prior.support().lower());
        double upper = Math.log(prior.support().upper());
        double at = offset > lower && offset < upper ? offset : Math.log(prior.quantile(0.5));
        double step = Math.min(STEP, Math.min(at - lower, upper - at) / 2);
        double precision = Math.max(0, (slope(prior, at - step) - slope(prior, at + step)) / (2 * step));
        double pull = slope(prior, at) + precision * at;
        boolean usable = Double.isFinite(pull);
        return new OffsetPrior(stated, usable ? precision : 0, usable ? pull : 0, lower, upper);
    }

    private static double slope(Prior prior, double offset) {
        double value = Math.exp(offset);
        return 1 + value * prior.slope(value);
    }

    double logDensity(double offset) {
        return ofExponential.isEmpty() ? 0 : ofExponential.get().logDensity(Math.exp(offset)) + offset;
    }
}
