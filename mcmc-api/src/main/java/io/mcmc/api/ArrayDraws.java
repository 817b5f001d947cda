package io.mcmc.api;

import java.util.List;

/** Draws in memory, indexed by quantity, chain and iteration. */
record ArrayDraws(List<Quantity> quantities, double[][][] all) implements Draws {
    ArrayDraws {
        if (quantities.isEmpty() || quantities.size() != all.length) {
            throw new IllegalArgumentException(quantities.size() + " quantities, but values for " + all.length);
        }
    }

    @Override
    public int chains() {
        return all[0].length;
    }

    @Override
    public int length(int chain) {
        return all[0][chain].length;
    }

    @Override
    public double[][] values(int quantity) {
        return all[quantity];
    }
}
