package io.mcmc.models.regression.base;

import io.mcmc.api.Quantity;
import java.util.List;

/**
 * A parameter besides the coefficients.
 *
 * @param guess roughly where the data put it
 */
public record Extra(String name, ScalarPrior prior, double guess, Role role) {

    /** What the parameter is. */
    public enum Role {
        SCALE,
        /** The distance between the first two cutpoints. */
        FIRST_GAP,
        /** One that is reported as its sum with the parameter before. */
        LATER_GAP
    }

    public Extra(String name, ScalarPrior prior, double guess) {
        this(name, prior, guess, Role.SCALE);
    }

    boolean cumulative() {
        return role == Role.LATER_GAP;
    }

    Quantity quantity() {
        return cumulative() ? Quantity.positive(name) : Quantity.within(name, prior.support());
    }

    Axis axis() {
        return role == Role.SCALE
                ? new Axis.Bounded(prior.support(), prior.coordinateNear(guess), 1)
                : new Axis.Softplus(guess);
    }

    /** Turns the values of the extras, which follow so many coefficients, into what is reported. */
    static void accumulate(List<Extra> extras, int coefficients, double[] values) {
        for (int e = 0; e < extras.size(); e++) {
            values[coefficients + e] += extras.get(e).cumulative() ? values[coefficients + e - 1] : 0;
        }
    }
}
