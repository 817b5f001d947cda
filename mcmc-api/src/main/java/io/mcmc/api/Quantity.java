package io.mcmc.api;

/** A named scalar that has a value in every draw. Elements of a vector are named {@code name[label]}. */
public record Quantity(String name, Support support, Kind kind) {
    /** How a quantity's convergence is judged. */
    public enum Kind {
        /** By R-hat and by bulk and tail effective sample size. */
        NUMBER,
        /** As a number, except that it may be 0 in every draw, as the size of a collapsed stock is. */
        ZERO_OR_POSITIVE,
        /** 0 or 1 in each draw; by the Monte Carlo error of its probability. */
        EVENT,
        /** Fixed by the model; not at all. */
        CONSTANT
    }

    public static Quantity real(String name) {
        return within(name, Support.REAL);
    }

    public static Quantity positive(String name) {
        return within(name, Support.POSITIVE);
    }

    public static Quantity zeroOrPositive(String name) {
        return new Quantity(name, Support.POSITIVE, Kind.ZERO_OR_POSITIVE);
    }

    public static Quantity within(String name, Support support) {
        return new Quantity(name, support, Kind.NUMBER);
    }

    public static Quantity event(String name) {
        return new Quantity(name, Support.REAL, Kind.EVENT);
    }

    public static Quantity constant(String name) {
        return new Quantity(name, Support.REAL, Kind.CONSTANT);
    }
}
