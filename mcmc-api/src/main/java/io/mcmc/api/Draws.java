package io.mcmc.api;

import java.util.List;
import java.util.function.IntFunction;

/** The kept draws of some chains. They may be larger than memory, so they are read one quantity at a time. */
public interface Draws {
    List<Quantity> quantities();

    int chains();

    /** The number of draws in a chain, counting chains from 0. Draws from elsewhere may differ in length. */
    int length(int chain);

    /** One quantity's values by chain and then iteration, which the caller must not change. Safe for several threads. */
    double[][] values(int quantity);

    /**
     * Other quantities over the same chains and iterations, each worked out whenever its values are asked for. The list
     * is not copied, so it may be lazy too.
     */
    default Draws computed(List<Quantity> others, IntFunction<double[][]> values) {
        return new LazyDraws(others, chains(), this::length, values);
    }

    /** Draws held in memory, indexed by quantity, chain and iteration. The arrays are not copied. */
    static Draws of(List<Quantity> quantities, double[][][] values) {
        if (quantities.isEmpty() || quantities.size() != values.length) {
            throw new IllegalArgumentException(quantities.size() + " quantities, but values for " + values.length);
        }
        return new LazyDraws(
                List.copyOf(quantities), values[0].length, chain -> values[0][chain].length, q -> values[q]);
    }
}
