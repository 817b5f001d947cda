package io.mcmc.sampling;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Quantity;
import java.util.List;

/** Coordinates whose model knows things of its posterior that no sampler could find out. */
public interface Vouched extends Coordinates {
    /** The parameters that {@link #toParameters} writes. */
    List<Quantity> parameters();

    /** Whether the posterior is proved proper. If not, its tails are probed unless a normal fits it well. */
    boolean isProper();

    /** Whether no parameter scales the spread of others, so that only a wall can make a trajectory diverge. */
    boolean hasNoFunnel();
}
