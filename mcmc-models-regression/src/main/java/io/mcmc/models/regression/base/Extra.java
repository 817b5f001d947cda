package io.mcmc.models.regression.base;

import io.mcmc.api.Quantity;
import java.util.List;

/**
 * A parameter besides the coefficients.
 *
 * @param guess roughly where the data put it
 * @param cumulative whether it is a gap, which is reported as its sum with the parameter before
 */
public record Extra(String name, ScalarPrior prior, double guess, boolean cumulative) {
    public Extra(String name, ScalarPrior prior, double guess) {
        this(name, prior, guess, false);
    }

    Quantity quantity() {
        return cumulative ? Quantity.positive(name) : Quantity.within(name, prior.support());
    }

    /** Turns the values of the extras, which follow so many coefficients, into what is reported. */
    static void accumulate(List<Extra> extras, int coefficients, double[] values) {
        for (int e = 0; e < extras.size(); e++) {
            values[coefficients + e] += extras.get(e).cumulative ? values[coefficients + e - 1] : 0;
        }
    }
}
