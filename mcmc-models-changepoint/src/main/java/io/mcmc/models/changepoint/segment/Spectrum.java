package io.mcmc.models.changepoint.segment;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Svd;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * A regression with standard normal coefficients, along the singular vectors of its design, where the coefficients
 * integrate out one by one.
 *
 * @param directions orthonormal, one for each coefficient
 * @param values the design's singular values, as many as its rank
 * @param responses the response along each left singular vector
 * @param residual the sum of squares that no coefficient can explain
 */
record Spectrum(int rows, double[][] directions, double[] values, double[] responses, double residual) {
    private static final double ROUNDING = 1e-13;

    /** From the products of the predictors and, last, of the residuals at the coefficients {@code centre}. */
    static Spectrum of(int rows, CrossProducts.Sums sums, double[] centre) {
        int width = centre.length;
        double[][] factor = new double[width + 1][width];
        int rank = 0;
        double residual = 0;
        for (int i = 0, at = 0; i <= width; i++) {
            for (int j = 0; j <= i; j++) {
                double rest = sums.packed()[at++] - Moments.dot(factor[i], 0, factor[j], 0, j);
                if (j < i) {
                    factor[i][j] = factor[j][j] > 0 ? rest / factor[j][j] : 0;
                } else if (i == width) {
                    residual = rank == rows ? 0 : Math.max(0, rest);
                } else if (rank < rows && rest > ROUNDING * sums.magnitudes()[i]) {
                    factor[i][i] = Math.sqrt(rest);
                    rank++;
                }
            }
        }
        double[][] design = Arrays.copyOf(factor, width);
        Svd svd = Svd.ofColumns(design);
        double[] overlaps = Matrices.times(design, factor[width]);
        double[] values = Arrays.copyOf(svd.values(), rank);
        double[] responses = new double[rank];
        for (int i = 0; i < rank; i++) {
            double[] direction = svd.right()[i];
            responses[i] = (values[i] > 0 ? Matrices.dot(direction, overlaps) / values[i] : 0)
                    + values[i] * Matrices.dot(direction, centre);
        }
        return new Spectrum(rows, svd.right(), values, responses, residual);
    }

    /** The log likelihood of a log variance, with the coefficients integrated out. */
    double logLikelihood(double logVariance, double variance) {
        double sum = (rows - values.length) * logVariance + residual / variance;
        for (int i = 0; i < values.length; i++) {
            double spread = variance + values[i] * values[i];
            sum += Math.log(spread) + responses[i] * responses[i] / spread;
        }
        return -sum / 2 - rows * StandardNormal.LOG_NORMALISER;
    }

    /** The errors' expected sum of squares given their variance, which may be 0 or infinite. It rises with that. */
    double expectedSquares(double variance) {
        double sum = residual;
        for (int i = 0; i < values.length; i++) {
            double square = values[i] * values[i];
            double unexplained = square == 0 ? 1 : 1 / (1 + square / variance);
            sum += unexplained * (square + unexplained * responses[i] * responses[i]);
        }
        return sum;
    }

    /** The coefficients given the variance, at the start of an array. */
    void draw(double variance, RandomGenerator random, double[] coefficients) {
        for (int i = 0; i < directions.length; i++) {
            double along = random.nextGaussian();
            if (i < values.length) {
                double spread = variance + values[i] * values[i];
                along = values[i] * responses[i] / spread + Math.sqrt(variance / spread) * along;
            }
            Kernels.axpy(along, directions[i], coefficients, 0, directions.length);
        }
    }
}
