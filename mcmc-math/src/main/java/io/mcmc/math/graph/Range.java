package io.mcmc.math.graph;

/** Bounds, both included, that an integer is known to lie within. An index that is proved in range needs no check. */
record Range(double lower, double upper) {
    static final Range ANY = new Range(Integer.MIN_VALUE, Integer.MAX_VALUE);

    static Range of(int[] values) {
        int lower = Integer.MAX_VALUE;
        int upper = Integer.MIN_VALUE;
        for (int value : values) {
            lower = Math.min(lower, value);
            upper = Math.max(upper, value);
        }
        return new Range(lower, upper);
    }

    /** That of an operation on two integers, none of which has an extreme between the corners. */
    static Range of(Op op, Range a, Range b) {
        double lower = Double.POSITIVE_INFINITY;
        double upper = Double.NEGATIVE_INFINITY;
        for (double x : new double[] {a.lower, a.upper}) {
            for (double y : new double[] {b.lower, b.upper}) {
                double corner = Arithmetic.apply(op, x, y, 0);
                lower = Math.min(lower, corner);
                upper = Math.max(upper, corner);
            }
        }
        return new Range(lower, upper);
    }

    boolean fitsAnInteger() {
        return lower > ANY.lower && upper < ANY.upper;
    }

    boolean isBelow(double size) {
        return lower >= 0 && upper < size;
    }
}
