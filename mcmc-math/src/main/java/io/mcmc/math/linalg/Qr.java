package io.mcmc.math.linalg;

import io.mcmc.api.Workers;
import io.mcmc.math.simd.Kernels;

/**
 * The triangular factor of a tall matrix by Householder reflections, taken over blocks of rows that fit the cache. It
 * never forms cross-products, so it loses no accuracy to nearly collinear columns.
 */
public final class Qr {
    private static final int BLOCK = 512;
    private static final int PART = 32 * BLOCK;

    private Qr() {}

    /** As {@link #factor(double[][], Kernels, Workers)}, for a small matrix. */
    public static LowerTriangle factor(double[][] columns) {
        return factor(columns, Kernels.scalar(), Workers.SERIAL);
    }

    /** R' for the matrix {@code X = Q R} with these columns, so that {@code L L' = X'X}. It may be singular. */
    public static LowerTriangle factor(double[][] columns, Kernels kernels, Workers workers) {
        int width = columns.length;
        int height = columns[0].length;
        double[] scales = new double[width];
        workers.forEach(width, j -> scales[j] = Matrices.unitScale(columns[j]));
        double[][][] parts = new double[Math.max(1, (height + PART - 1) / PART)][width][width];
        workers.forEach(parts.length, part -> {
            double[][] block = new double[width][Math.min(BLOCK, height)];
            for (int start = part * PART; start < Math.min(height, (part + 1) * PART); start += BLOCK) {
                int n = Math.min(BLOCK, height - start);
                for (int j = 0; j < width; j++) {
                    copyScaled(columns[j], start, scales[j], block[j], n);
                }
                absorb(parts[part], block, n, kernels);
            }
        });
        double[][] factor = parts[0];
        for (int part = 1; part < parts.length; part++) {
            absorb(factor, parts[part], width, kernels);
        }
        for (int j = 0; j < width; j++) {
            factor[j] = Matrices.scaled(1 / scales[j], factor[j]);
        }
        return new LowerTriangle(factor);
    }

    private static void copyScaled(double[] column, int start, double scale, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = column[start + i] * scale;
        }
    }

    /** Folds n more rows, which are destroyed, into the factor. Both are given as columns of X and R. */
    private static void absorb(double[][] factor, double[][] block, int n, Kernels kernels) {
        for (int j = 0; j < factor.length; j++) {
            double below = kernels.dot(block[j], block[j], n);
            // Columns are scaled to about 1, so this is rounding left of a dependent one, and its square would vanish.
            if (below < 1e-200) {
                continue;
            }
            double corner = factor[j][j];
            double diagonal = -Math.copySign(Math.sqrt(corner * corner + below), corner);
            double head = corner - diagonal;
            factor[j][j] = diagonal;
            for (int later = j + 1; later < factor.length; later++) {
                double step = (head * factor[later][j] + kernels.dot(block[j], block[later], n)) / (diagonal * head);
                factor[later][j] += step * head;
                Kernels.axpy(step, block[j], block[later], 0, n);
            }
        }
    }
}
