package io.mcmc.math.distribution;

import java.util.random.RandomGenerator;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogBeta;

/**
 * The distribution of correlation matrices whose density is in proportion to the determinant to the power {@code shape -
 * 1} (Lewandowski, Kurowicka and Joe 2009). Its canonical partial correlations are independent beta variables on (-1, 1).
 */
public record Lkj(int width, double shape) {
    public Lkj {
        Checks.above(0, shape, "the LKJ shape");
    }

    /** The log of the constant in the density. */
    public double logConstant() {
        double sum = 0;
        for (int j = 0; j < width - 1; j++) {
            sum -= (width - 1 - j) * ((2 * beta(j) - 1) * Math.log(2) + LogBeta.value(beta(j), beta(j)));
        }
        return sum;
    }

    /** The derivative of {@link #logConstant} in the shape. */
    public double logConstantSlope() {
        double sum = 0;
        for (int j = 0; j < width - 1; j++) {
            sum -= (width - 1 - j) * 2 * (Math.log(2) + Digamma.value(beta(j)) - Digamma.value(2 * beta(j)));
        }
        return sum;
    }

    /** The power of a row's diagonal element in the density of the Cholesky factor. */
    public double power(int row) {
        return 2 * (shape - 1) + width - 1 - row;
    }

    /** A row of the Cholesky factor of a draw, times a length. The rows are independent. */
    public double[] sampleRow(int row, double length, RandomGenerator random) {
        double[] values = new double[width];
        double left = length;
        for (int j = 0; j < row; j++) {
            double partial = 2 * Variates.beta(random, beta(j), beta(j)) - 1;
            values[j] = left * partial;
            left *= Math.sqrt(1 - partial * partial);
        }
        values[row] = left;
        return values;
    }

    /** Both shapes of the beta distribution of a column's partial correlations. */
    private double beta(int column) {
        return shape + (width - 2 - column) / 2.0;
    }
}
