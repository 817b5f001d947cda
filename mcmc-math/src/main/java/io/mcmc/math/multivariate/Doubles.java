package io.mcmc.math.multivariate;

import io.mcmc.math.distribution.Wishart;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import java.util.Arrays;
import java.util.Optional;

/** Tests and conversions of the values of variates and arguments. A square matrix lies column after column. */
final class Doubles {
    /** How far from 1 a sum of shares, or a correlation's diagonal, may be. */
    static final double TOLERANCE = 1e-8;

    private Doubles() {}

    static boolean areFinite(double[] x) {
        return Arrays.stream(x).allMatch(Double::isFinite);
    }

    static boolean isCount(double x) {
        return x >= 0 && x < Double.POSITIVE_INFINITY && x == Math.rint(x);
    }

    static boolean isAbove(double bound, double x) {
        return x > bound && x < Double.POSITIVE_INFINITY;
    }

    static boolean isNearOne(double x) {
        return Math.abs(x - 1) <= TOLERANCE;
    }

    static boolean isSimplex(double[] x) {
        return Arrays.stream(x).allMatch(each -> each >= 0)
                && isNearOne(Arrays.stream(x).sum());
    }

    static double[][] rows(double[] matrix, int width) {
        double[][] columns = new double[width][];
        Arrays.setAll(columns, j -> Arrays.copyOfRange(matrix, j * width, (j + 1) * width));
        return Matrices.transpose(columns);
    }

    static double[] elements(double[][] rows) {
        double[] matrix = new double[rows.length * rows.length];
        Arrays.setAll(matrix, at -> rows[at % rows.length][at / rows.length]);
        return matrix;
    }

    /** Empty unless the matrix is symmetric and positive definite. */
    static Optional<LowerTriangle> cholesky(double[] matrix, int width) {
        return Wishart.factor(rows(matrix, width), width);
    }

    /** Empty unless the matrix is lower triangular with a positive diagonal. */
    static Optional<LowerTriangle> asFactor(double[] matrix, int width) {
        for (int at = 0; at < width * width; at++) {
            if (at % width < at / width ? matrix[at] != 0 : at % width == at / width && !(matrix[at] > 0)) {
                return Optional.empty();
            }
        }
        return areFinite(matrix) ? Optional.of(new LowerTriangle(rows(matrix, width))) : Optional.empty();
    }
}
