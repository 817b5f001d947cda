package io.mcmc.math.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.math.autodiff.Calculation;
import io.mcmc.math.autodiff.Var;
import java.util.Arrays;

/** Compiled values, and their gradients held to finite differences. */
public final class Differences {
    private static final double STEP = 1e-5;

    private Differences() {}

    public static double[] valuesAt(Var var, double... point) {
        double[] values = new double[var.size()];
        new Calculation(var, point.length).evaluate(point, values, 0);
        return values;
    }

    /** Of a sum of the elements with unequal weights. */
    public static double[] gradientAt(Var var, double... point) {
        double[] gradient = new double[point.length];
        weighted(var, point.length).logDensity(point, gradient);
        return gradient;
    }

    public static void assertGradient(Var var, double... point) {
        Calculation sum = weighted(var, point.length);
        double[] gradient = new double[point.length];
        double[] spare = new double[point.length];
        // What an earlier call leaves behind must not matter.
        sum.logDensity(moved(point, 0, 0.01), gradient);
        assertThat(sum.logDensity(point, gradient)).isFinite();
        for (int i = 0; i < point.length; i++) {
            double rise = sum.logDensity(moved(point, i, STEP), spare) - sum.logDensity(moved(point, i, -STEP), spare);
            assertThat(gradient[i])
                    .as("slope %d", i)
                    .isCloseTo(rise / (2 * STEP), within(1e-6 * (1 + Math.abs(gradient[i]))));
        }
    }

    public static double[] moved(double[] point, int coordinate, double step) {
        double[] moved = point.clone();
        moved[coordinate] += step;
        return moved;
    }

    /** Irregular numbers between -1 and 1. */
    public static double[] scattered(int size) {
        double[] values = new double[size];
        Arrays.setAll(values, i -> Math.sin(1 + 2.3 * i + 0.7 * i * i));
        return values;
    }

    private static Calculation weighted(Var var, int dimension) {
        return new Calculation(var.times(Var.of(scattered(var.size()))), dimension);
    }
}
