package io.mcmc.api;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** Draws whose values come from a function of the quantity's position. */
record LazyDraws(List<Quantity> quantities, int chains, IntUnaryOperator lengths, IntFunction<double[][]> source)
        implements Draws {

    @Override
    public int length(int chain) {
        return lengths.applyAsInt(chain);
    }

    @Override
    public double[][] values(int quantity) {
        return source.apply(quantity);
    }
}
