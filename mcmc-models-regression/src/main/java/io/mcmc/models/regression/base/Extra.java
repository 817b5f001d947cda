package io.mcmc.models.regression.base;

import io.mcmc.api.Quantity;
import io.mcmc.math.transform.Cutpoints;
import java.util.List;

/**
 * A parameter besides the coefficients.
 *
 * @param guess roughly where the data put it
 */
public record Extra(String name, ScalarPrior prior, double guess, Role role) {

    /** What the parameter is. Any gaps come first among the extras. */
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

    Quantity quantity() {
        return role == Role.LATER_GAP ? Quantity.positive(name) : Quantity.within(name, prior.support());
    }

    Axis axis() {
        return role == Role.SCALE
                ? new Axis.Bounded(prior.support(), prior.coordinateNear(guess), 1)
                : new Axis.Softplus(guess);
    }

    /** Turns the values of the extras, which follow so many coefficients, into what is reported. */
    static void accumulate(List<Extra> extras, int coefficients, double[] values) {
        Cutpoints.fromGaps(values, coefficients, gaps(extras));
    }

    /** The inverse of {@link #accumulate}. */
    static void separate(List<Extra> extras, int coefficients, double[] values) {
        Cutpoints.toGaps(values, coefficients, gaps(extras));
    }

    private static int gaps(List<Extra> extras) {
        int count = 0;
        while (count < extras.size() && extras.get(count).role != Role.SCALE) {
            count++;
        }
        return count;
    }
}
