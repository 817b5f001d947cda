package io.mcmc.diagnostics;

import io.mcmc.api.Draws;
import io.mcmc.api.Quantity;
import io.mcmc.math.random.RandomStream;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Draws whose properties are known. */
public final class Simulated {
    private Simulated() {}

    /** Stationary first-order autoregressions with unit variance. */
    public static double[][] chains(long seed, int chains, int length, double correlation) {
        RandomStream random = RandomStream.of(seed, 0);
        double[][] values = new double[chains][length];
        for (double[] chain : values) {
            double x = random.nextGaussian();
            for (int i = 0; i < length; i++) {
                x = correlation * x + Math.sqrt(1 - correlation * correlation) * random.nextGaussian();
                chain[i] = x;
            }
        }
        return values;
    }

    public static double[][] map(double[][] chains, DoubleUnaryOperator function) {
        return Arrays.stream(chains)
                .map(chain -> Arrays.stream(chain).map(function).toArray())
                .toArray(double[][]::new);
    }

    /** Real quantities named a, b, c and so on. */
    public static Draws draws(double[][]... quantities) {
        return Draws.of(
                IntStream.range(0, quantities.length)
                        .mapToObj(q -> Quantity.real(Character.toString('a' + q)))
                        .toList(),
                quantities);
    }
}
