package io.mcmc.models.regression.categorical;

import io.mcmc.api.Workers;
import io.mcmc.math.likelihood.Block;
import io.mcmc.math.likelihood.QuadraticForm;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Qr;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;

/** Bounds how far a change of the coefficients spreads the rows' utilities, at a cost that does not grow with the rows. */
final class UtilityRanges {
    private final ChoiceSets sets;
    private final int width;

    /** Whitens the design's columns, so that a large mean costs no digits. */
    private final LowerTriangle metric;

    /** Over the products of pairs of whitened columns, so that it sums (x'Mx)² for a symmetric M. */
    private final QuadraticForm moments;

    /** For each choice-specific variable, the 4-norm over rows of its range across the alternatives. */
    private final double[] variableNorms;

    UtilityRanges(ChoiceSets sets, Kernels kernels, Workers workers) {
        this.sets = sets;
        width = sets.columns().length;
        metric = width == 0 ? new LowerTriangle(new double[0][]) : Qr.factor(sets.columns(), kernels, workers);
        moments = new QuadraticForm(width * (width + 1) / 2);
        double[] ones = new double[Block.SIZE];
        Arrays.fill(ones, 1);
        for (int from = 0; from < sets.rows(); from += Block.SIZE) {
            int n = Math.min(Block.SIZE, sets.rows() - from);
            moments.add(pairs(from, n), ones, n, kernels);
        }
        variableNorms = new double[sets.variables().size()];
        Arrays.setAll(variableNorms, this::variableNorm);
    }

    private double[][] pairs(int from, int n) {
        double[][] columns = new double[width][];
        for (int c = 0; c < width; c++) {
            columns[c] = Arrays.copyOfRange(sets.columns()[c], from, from + n);
        }
        metric.solveRows(columns, n);
        double[][] pairs = new double[width * (width + 1) / 2][n];
        for (int c = 0, pair = 0; c < width; c++) {
            for (int d = 0; d <= c; d++) {
                Kernels.multiply(columns[c], columns[d], pairs[pair++], n);
            }
        }
        return pairs;
    }

    private double variableNorm(int variable) {
        double[] ranges = new double[sets.rows()];
        for (int row = 0; row < ranges.length; row++) {
            double least = Double.POSITIVE_INFINITY;
            double most = Double.NEGATIVE_INFINITY;
            for (int j = 0; j < sets.alternatives().size(); j++) {
                if (sets.isAvailable(row, j)) {
                    least = Math.min(least, sets.values()[j][variable][row]);
                    most = Math.max(most, sets.values()[j][variable][row]);
                }
            }
            ranges[row] = (most - least) * (most - least);
        }
        return Math.sqrt(Matrices.norm(ranges));
    }

    /** False if the columns are collinear, or a variable is too large for its square. */
    boolean isFinite() {
        double[] ones = new double[sets.coefficientNames().size()];
        Arrays.fill(ones, 1);
        return Double.isFinite(fourthPowers(ones));
    }

    /**
     * At least the sum over rows of R⁴, where R is the range of the changes in a row's utilities. For the design's
     * columns, R² is at most twice the changes' sum of squares about their mean; Minkowski's inequality adds the rest.
     */
    double fourthPowers(double[] change) {
        double[][] centred = centredEquations(change);
        double[] squares = new double[width * (width + 1) / 2];
        for (int c = 0, pair = 0; c < width; c++) {
            for (int d = 0; d <= c; d++) {
                squares[pair++] = (d < c ? 4 : 2) * Matrices.dot(centred[c], centred[d]);
            }
        }
        double norm = Math.sqrt(Math.sqrt(Math.abs(moments.at(squares))));
        for (int v = 0; v < variableNorms.length; v++) {
            norm += Math.abs(change[v]) * variableNorms[v];
        }
        return norm * norm * norm * norm;
    }

    /** By whitened column and alternative. */
    private double[][] centredEquations(double[] change) {
        int count = sets.alternatives().size();
        double[][] centred = new double[width][count];
        for (int c = 0; c < width; c++) {
            for (int j = 0; j < count; j++) {
                for (int d = c; d < width && j != sets.baseline(); d++) {
                    centred[c][j] += metric.rows()[d][c] * change[sets.index(d, j)];
                }
            }
            double mean = Moments.mean(centred[c]);
            for (int j = 0; j < count; j++) {
                centred[c][j] -= mean;
            }
        }
        return centred;
    }
}
