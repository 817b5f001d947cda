package io.mcmc.math.linalg;

import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.Optional;

/** An immutable lower triangular matrix L, such as a Cholesky factor. Vectors may be longer than its size. */
public final class LowerTriangle {
    /** Starting a loop over a row this short costs more than its arithmetic, so such rows are taken in pairs. */
    private static final int SHORT_ROWS = 24;

    private final double[][] rows;
    private final double[][] columns;

    /** From square rows, which it keeps; they must be zero above the diagonal. */
    public LowerTriangle(double[][] rows) {
        this.rows = rows;
        columns = Matrices.transpose(rows);
    }

    /** The L with {@code L L'} equal to a symmetric matrix, whose lower half is read; empty unless positive definite. */
    public static Optional<LowerTriangle> cholesky(double[][] symmetric) {
        int size = symmetric.length;
        double[][] rows = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                double rest = symmetric[i][j] - Kernels.scalar().dot(rows[i], rows[j], j);
                if (j < i) {
                    rows[i][j] = rest / rows[j][j];
                } else if (rest > 0 && rest < Double.POSITIVE_INFINITY) {
                    rows[i][i] = Math.sqrt(rest);
                } else {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(new LowerTriangle(rows));
    }

    public int size() {
        return rows.length;
    }

    /** The rows, which the caller must not change. */
    public double[][] rows() {
        return rows;
    }

    /** The columns, which are the rows of L', and which the caller must not change. */
    public double[][] columns() {
        return columns;
    }

    /** The logarithm of the determinant's absolute value. */
    public double logDeterminant() {
        double sum = 0;
        for (int i = 0; i < rows.length; i++) {
            sum += Math.log(Math.abs(rows[i][i]));
        }
        return sum;
    }

    /** Adds {@code a L x} to {@code out}. */
    public void addTimes(double a, double[] x, double[] out) {
        int i = 0;
        for (; i + 1 < Math.min(rows.length, SHORT_ROWS); i += 2) {
            double[] upper = rows[i];
            double[] lower = rows[i + 1];
            double first = 0;
            double second = lower[i + 1] * x[i + 1];
            for (int j = 0; j <= i; j++) {
                first += upper[j] * x[j];
                second += lower[j] * x[j];
            }
            out[i] += a * first;
            out[i + 1] += a * second;
        }
        for (; i < rows.length; i++) {
            out[i] += a * Kernels.scalar().dot(rows[i], x, i + 1);
        }
    }

    /** Adds {@code a L' x} to {@code out}. */
    public void addTransposeTimes(double a, double[] x, double[] out) {
        int i = 0;
        for (; i + 1 < Math.min(rows.length, SHORT_ROWS); i += 2) {
            double[] upper = rows[i];
            double[] lower = rows[i + 1];
            double first = a * x[i];
            double second = a * x[i + 1];
            for (int j = 0; j <= i; j++) {
                out[j] += first * upper[j] + second * lower[j];
            }
            out[i + 1] += second * lower[i + 1];
        }
        for (; i < rows.length; i++) {
            Kernels.axpy(a * x[i], rows[i], out, 0, i + 1);
        }
    }

    /** Replaces x by the solution of {@code L v = x}. */
    public void solve(double[] x) {
        for (int i = 0; i < rows.length; i++) {
            x[i] = (x[i] - Kernels.scalar().dot(rows[i], x, i)) / rows[i][i];
        }
    }

    /** Replaces x by the solution of {@code L' v = x}. */
    public void solveTranspose(double[] x) {
        for (int i = rows.length - 1; i >= 0; i--) {
            x[i] /= rows[i][i];
            Kernels.axpy(-x[i], rows[i], x, 0, i);
        }
    }

    /** Replaces n row vectors, given as columns, each by the solution of {@code L v = row}. */
    public void solveRows(double[][] vectors, int n) {
        for (int i = 0; i < rows.length; i++) {
            double[] solved = vectors[i];
            for (int j = 0; j < i; j++) {
                Kernels.axpy(-rows[i][j], vectors[j], solved, 0, n);
            }
            double inverse = 1 / rows[i][i];
            for (int row = 0; row < n; row++) {
                solved[row] *= inverse;
            }
        }
    }

    /** The inverse of {@code L L'}. */
    public double[][] inverseOfSquare() {
        double[][] inverse = Matrices.identity(rows.length);
        for (double[] row : inverse) {
            solve(row);
            solveTranspose(row);
        }
        return inverse;
    }

    /** The block of the first {@code size} rows and columns. */
    public LowerTriangle leading(int size) {
        double[][] block = new double[size][];
        for (int i = 0; i < size; i++) {
            block[i] = Arrays.copyOf(rows[i], size);
        }
        return new LowerTriangle(block);
    }
}
