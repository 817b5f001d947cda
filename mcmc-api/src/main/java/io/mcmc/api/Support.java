package io.mcmc.api;

/** An open interval of the real line; either end may be infinite. */
public record Support(double lower, double upper) {
    public static final Support REAL = new Support(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    public static final Support POSITIVE = new Support(0, Double.POSITIVE_INFINITY);
    public static final Support UNIT = new Support(0, 1);

    public Support {
        if (!(lower < upper)) {
            throw new IllegalArgumentException("an interval needs lower < upper, not " + lower + " and " + upper);
        }
    }

    public boolean contains(double x) {
        return x > lower && x < upper;
    }

    public boolean isReal() {
        return Double.isInfinite(lower) && Double.isInfinite(upper);
    }
}
