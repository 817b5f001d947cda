package io.mcmc.math.likelihood;

import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sums a likelihood's derivatives at one point over blocks. Symmetric arrays hold only the elements whose indices do
 * not increase.
 */
final class Derivatives {
    double value;
    final double[] gradient;
    final double[][] second;

    /** Only within a ball. */
    final double[][][] third;

    /** Only within a ball: the sum of c ‖x‖² x x', where c bounds the row's fourth derivative there. */
    final double[][] remainder;

    private final double[] point;
    private final Family family;
    private final @Nullable Ball ball;
    private final double[] eta = new double[Block.SIZE];
    private final double[] slopes = new double[Block.SIZE];
    private final double[] bends = new double[Block.SIZE];
    private final double[] twists = new double[Block.SIZE];
    private final double[] once = new double[Block.SIZE];
    private final double[] twice = new double[Block.SIZE];
    private final double[][] standardised;

    /** The points whose step d from the centre has ‖L'd‖ ≤ radius. Derivatives are then with respect to L'd. */
    record Ball(LowerTriangle metric, double radius) {}

    Derivatives(double[] point, Family family, Optional<Ball> ball) {
        this.point = point;
        this.family = family;
        this.ball = ball.orElse(null);
        gradient = new double[point.length];
        second = triangle(point.length);
        int size = ball.isPresent() ? point.length : 0;
        remainder = triangle(size);
        standardised = new double[size][Block.SIZE];
        third = new double[size][][];
        for (int j = 0; j < size; j++) {
            third[j] = triangle(j + 1);
        }
    }

    private static double[][] triangle(int size) {
        double[][] rows = new double[size][];
        for (int j = 0; j < size; j++) {
            rows[j] = new double[j + 1];
        }
        return rows;
    }

    static double[][] symmetric(double[][] triangle) {
        double[][] whole = new double[triangle.length][triangle.length];
        for (int j = 0; j < whole.length; j++) {
            for (int l = 0; l <= j; l++) {
                whole[j][l] = triangle[j][l];
                whole[l][j] = triangle[j][l];
            }
        }
        return whole;
    }

    void add(Block block) {
        int n = block.size();
        double[][] columns = block.columns();
        family.kernels.combine(block.offset(), columns, point, eta, n);
        value += family.total(block, eta, point);
        family.slopes(block.response(), eta, slopes, n);
        family.bends(block.response(), eta, slopes, bends, twists, n);
        block.weigh(slopes);
        block.weigh(bends);
        if (ball != null) {
            for (int j = 0; j < columns.length; j++) {
                System.arraycopy(columns[j], 0, standardised[j], 0, n);
            }
            columns = standardised;
            ball.metric.solveRows(columns, n);
            addHigher(block, ball.radius);
        }
        family.kernels.addDots(columns, columns.length, slopes, gradient, n);
        addProducts(columns, bends, second, n);
    }

    private void addHigher(Block block, double radius) {
        int n = block.size();
        block.weigh(twists);
        Arrays.fill(once, 0);
        for (double[] column : standardised) {
            multiply(column, column, twice, n);
            Kernels.axpy(1, twice, once, 0, n);
        }
        for (int i = 0; i < n; i++) {
            once[i] *= family.fourthBound(block.response()[i], eta[i], radius * Math.sqrt(once[i]));
        }
        block.weigh(once);
        addProducts(standardised, once, remainder, n);
        for (int j = 0; j < third.length; j++) {
            multiply(standardised[j], twists, once, n);
            addProducts(standardised, once, third[j], n);
        }
    }

    private void addProducts(double[][] columns, double[] weights, double[][] sums, int n) {
        for (int j = 0; j < sums.length; j++) {
            multiply(columns[j], weights, twice, n);
            family.kernels.addDots(columns, j + 1, twice, sums[j], n);
        }
    }

    private static void multiply(double[] x, double[] y, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = x[i] * y[i];
        }
    }

    void add(Derivatives other) {
        value += other.value;
        Kernels.axpy(1, other.gradient, gradient, 0, gradient.length);
        addRows(other.second, second);
        addRows(other.remainder, remainder);
        for (int j = 0; j < third.length; j++) {
            addRows(other.third[j], third[j]);
        }
    }

    private static void addRows(double[][] from, double[][] to) {
        for (int j = 0; j < to.length; j++) {
            Kernels.axpy(1, from[j], to[j], 0, to[j].length);
        }
    }
}
