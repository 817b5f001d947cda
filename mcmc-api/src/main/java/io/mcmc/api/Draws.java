package io.mcmc.api;

import java.util.List;

/** The kept draws of some chains. They may be larger than memory, so they are read one quantity at a time. */
public interface Draws {
    List<Quantity> quantities();

    int chains();

    /** The number of draws in a chain, counting chains from 0. Draws from elsewhere may differ in length. */
    int length(int chain);

    /** One quantity's values by chain and then iteration, which the caller must not change. Safe for several threads. */
    double[][] values(int quantity);

    /** Draws held in memory, indexed by quantity, chain and iteration. The arrays are not copied. */
    static Draws of(List<Quantity> quantities, double[][][] values) {
        return new ArrayDraws(List.copyOf(quantities), values);
    }
}
