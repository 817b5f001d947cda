package io.mcmc.math.solver;

import io.mcmc.math.simd.Kernels;

/** Gaussian elimination with partial pivoting, in room that is used again and again. */
final class Lu {
    private final double[][] rows;
    private final int[] pivots;

    Lu(int size) {
        rows = new double[size][size];
        pivots = new int[size];
    }

    /** Write the matrix here before each {@link #factor}. */
    double[][] rows() {
        return rows;
    }

    /** False if the matrix is singular or not finite. */
    boolean factor() {
        for (int j = 0; j < rows.length; j++) {
            pivots[j] = j;
            for (int i = j + 1; i < rows.length; i++) {
                pivots[j] = Math.abs(rows[i][j]) > Math.abs(rows[pivots[j]][j]) ? i : pivots[j];
            }
            double[] pivot = rows[pivots[j]];
            rows[pivots[j]] = rows[j];
            rows[j] = pivot;
            if (pivot[j] == 0 || !Double.isFinite(pivot[j])) {
                return false;
            }
            for (int i = j + 1; i < rows.length; i++) {
                rows[i][j] /= pivot[j];
                Kernels.axpy(-rows[i][j], pivot, rows[i], j + 1, rows.length);
            }
        }
        return true;
    }

    /** Replaces x by the solution of {@code A v = x}. */
    void solve(double[] x) {
        for (int i = 0; i < rows.length; i++) {
            double swapped = x[pivots[i]];
            x[pivots[i]] = x[i];
            x[i] = swapped - Kernels.scalar().dot(rows[i], x, i);
        }
        for (int i = rows.length - 1; i >= 0; i--) {
            for (int j = i + 1; j < rows.length; j++) {
                x[i] -= rows[i][j] * x[j];
            }
            x[i] /= rows[i][i];
        }
    }
}
