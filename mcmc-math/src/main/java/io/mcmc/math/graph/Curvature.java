package io.mcmc.math.graph;

/** What the rules of convex analysis prove of a value, as a function of the input. */
public enum Curvature {
    /** It depends on data and indices alone. */
    FIXED,
    AFFINE,
    CONVEX,
    CONCAVE,
    UNKNOWN;

    /** That of a sum, and of a value that is either of two. */
    public Curvature plus(Curvature other) {
        Curvature lesser = compareTo(other) < 0 ? this : other;
        Curvature greater = compareTo(other) < 0 ? other : this;
        return lesser == greater || lesser.compareTo(AFFINE) <= 0 ? greater : UNKNOWN;
    }

    public Curvature negated() {
        return switch (this) {
            case CONVEX -> CONCAVE;
            case CONCAVE -> CONVEX;
            default -> this;
        };
    }

    /** That of a function with this curvature, of operands with another. */
    public Curvature of(Curvature operands) {
        return operands == FIXED ? FIXED : operands == AFFINE ? this : UNKNOWN;
    }
}
