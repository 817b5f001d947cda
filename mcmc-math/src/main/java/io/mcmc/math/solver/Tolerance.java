package io.mcmc.math.solver;

/**
 * When a solver stops: once its estimate of an error is within {@code absolute + relative |value|}.
 *
 * @param steps how many it may take, after which its result is NaN
 */
public record Tolerance(double relative, double absolute, int steps) {
    public Tolerance {
        if (!(relative > 0 && relative < 1 && absolute >= 0 && Double.isFinite(absolute) && steps > 0)) {
            throw new IllegalArgumentException(
                    "a tolerance needs 0 < relative < 1, a finite absolute >= 0 and steps > 0, not " + relative + ", "
                            + absolute + " and " + steps);
        }
    }

    /** The error that is allowed in a value; never 0. */
    double allowed(double value) {
        return Double.MIN_NORMAL + absolute + relative * Math.abs(value);
    }
}
