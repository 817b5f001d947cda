package io.mcmc.math.distribution;

/** The checks on a distribution's parameters. */
final class Checks {
    private Checks() {}

    /** Returns a number that must be finite and above a bound. */
    static double above(double bound, double value, String name) {
        if (!(value > bound && Double.isFinite(value))) {
            throw new IllegalArgumentException(name + " must be finite and above " + bound + ", not " + value);
        }
        return value;
    }
}
