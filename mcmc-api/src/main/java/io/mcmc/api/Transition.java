package io.mcmc.api;

import java.util.List;

/**
 * What a Hamiltonian sampler notes of the transition that gave one draw.
 *
 * @param divergent whether the trajectory broke down
 * @param depth how often it was doubled
 * @param energy the Hamiltonian at the draw
 */
public record Transition(boolean divergent, int depth, double energy) {
    /** The quantities of {@link Diagnostic.Input#transitions}. A figure that was not noted is NaN. */
    public static final List<Quantity> QUANTITIES =
            List.of(Quantity.event("divergent"), Quantity.zeroOrPositive("depth"), Quantity.real("energy"));

    /** The place among {@link #QUANTITIES} of the divergence, which is 1 or 0. */
    public static final int DIVERGENT = 0;

    /** That of the depth. */
    public static final int DEPTH = 1;

    /** That of the energy. */
    public static final int ENERGY = 2;
}
