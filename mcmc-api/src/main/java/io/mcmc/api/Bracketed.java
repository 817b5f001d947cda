package io.mcmc.api;

import java.util.Optional;

/** A costly density that can be bounded cheaply near its mode, which settles most accept steps without evaluating it. */
public interface Bracketed extends Density {
    /**
     * Bounds that are tight within about {@code radius} of the centre, in units of the curvature there; empty if they
     * would be too loose to pay.
     */
    Optional<Bracket> bracketAround(double[] centre, double radius);

    /** Proven bounds on a log density. Safe to call from several threads at once. */
    interface Bracket {
        /** Writes a lower bound, an estimate and an upper bound, in that order. The bounds may be infinite. */
        void bound(double[] point, double[] bounds);
    }
}
