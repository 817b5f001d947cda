package io.mcmc.models.regression.measured;

import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The span of a design's columns. What is worked out in it does not depend on their units or origins.
 *
 * @param basis the orthonormal columns of Q
 */
record ColumnSpace(double[][] basis, int rows) {
    /** A column with a smaller share of its length outside those before it is collinear with them. */
    private static final double COLLINEAR = 1e-11;

    /** Added to a diagonal, as a share of it, so that rounding cannot make a matrix indefinite. */
    private static final double RIDGE = 1e-12;

    static ColumnSpace of(double[][] columns) {
        int rows = columns[0].length;
        List<double[]> basis = new ArrayList<>();
        for (double[] column : columns) {
            ColumnSpace before = new ColumnSpace(basis.toArray(double[][]::new), rows);
            double[] rest = before.residuals(before.residuals(column));
            double length = Matrices.norm(rest);
            if (length > COLLINEAR * Matrices.norm(column)) {
                basis.add(Matrices.scaled(1 / length, rest));
            }
        }
        return new ColumnSpace(basis.toArray(double[][]::new), rows);
    }

    int rank() {
        return basis.length;
    }

    /** Q' v. */
    double[] coordinates(double[] values) {
        return Matrices.times(basis, values);
    }

    /** Q θ. */
    double[] values(double[] coordinates) {
        double[] values = new double[rows];
        Kernels.scalar().combine(values, basis, coordinates, values, rows);
        return values;
    }

    /** What least squares leaves. */
    double[] residuals(double[] values) {
        return Matrices.plus(values, -1, values(coordinates(values)));
    }

    /** The Cholesky factor of Q' diag(weights) Q, for weights that are not negative and not all zero. */
    LowerTriangle weightedRoot(double[] weights) {
        double[][] products = new double[rank()][rank()];
        double[] weighted = new double[rows];
        double trace = 0;
        for (int j = 0; j < rank(); j++) {
            double[] column = basis[j];
            Arrays.setAll(weighted, i -> weights[i] * column[i]);
            Kernels.scalar().addDots(basis, j + 1, weighted, products[j], rows);
            trace += products[j][j];
        }
        return LowerTriangle.cholesky(Matrices.shifted(1, products, RIDGE * trace))
                .orElseThrow();
    }

    /** Solves L L' θ = Q' v. */
    double[] solve(LowerTriangle root, double[] values) {
        double[] solution = coordinates(values);
        root.solve(solution);
        root.solveTranspose(solution);
        return solution;
    }

    /** The length of each row of Q M, for a symmetric M. */
    double[] rowLengths(double[][] matrix) {
        return Arrays.stream(rowSquares(matrix)).map(Math::sqrt).toArray();
    }

    /** For each row q of Q, q' (Q' diag(weights) Q)⁻¹ q. */
    double[] leverages(double[] weights) {
        LowerTriangle root = weightedRoot(weights);
        double[][] inverse = Matrices.identity(rank());
        for (double[] column : inverse) {
            root.solveTranspose(column);
        }
        return rowSquares(inverse);
    }

    private double[] rowSquares(double[][] columns) {
        double[] squares = new double[rows];
        for (double[] column : columns) {
            double[] values = values(column);
            for (int i = 0; i < rows; i++) {
                squares[i] += values[i] * values[i];
            }
        }
        return squares;
    }
}
