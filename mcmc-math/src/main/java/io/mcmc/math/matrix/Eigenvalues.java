package io.mcmc.math.matrix;

import io.mcmc.math.graph.AbstractPrimitive;
import java.util.Arrays;

/**
 * The eigenvalues of a symmetric matrix in rising order, by Jacobi's rotations. The scratch holds the rotated matrix and
 * then the eigenvectors; an eigenvalue's derivative is its vector's outer product.
 */
final class Eigenvalues extends AbstractPrimitive {
    /** Convergence is quadratic, and takes about ten. */
    private static final int MOST_SWEEPS = 60;

    private static final double NEGLIGIBLE = 0x1p-54;

    private final int size;
    private final int vectors;

    Eigenvalues(int size) {
        super(size, 2 * size * size);
        this.size = size;
        vectors = size * size;
    }

    @Override
    protected boolean forward(double[][] inputs, double[] values, double[] scratch) {
        for (int j = 0; j < size; j++) {
            for (int i = 0; i < size; i++) {
                scratch[i + j * size] = 0.5 * inputs[0][i + j * size] + 0.5 * inputs[0][j + i * size];
                if (!Double.isFinite(scratch[i + j * size])) {
                    return false;
                }
            }
            scratch[vectors + j + j * size] = 1;
        }
        if (!Dense.isSymmetric(inputs[0], size)) {
            return false;
        }
        for (int sweeps = 0; sweep(scratch); sweeps++) {
            if (sweeps == MOST_SWEEPS) {
                return false;
            }
        }
        for (int j = 0; j < size; j++) {
            values[j] = scratch[j + j * size];
        }
        Arrays.sort(values, 0, size);
        return true;
    }

    private boolean sweep(double[] a) {
        boolean rotated = false;
        for (int p = 0; p < size; p++) {
            for (int q = p + 1; q < size; q++) {
                double off = a[q + p * size];
                double first = a[p + p * size];
                double second = a[q + q * size];
                if (Math.abs(off) > NEGLIGIBLE * Math.sqrt(Math.abs(first)) * Math.sqrt(Math.abs(second))) {
                    double cotangent = (second - first) / (2 * off);
                    double tangent =
                            Math.copySign(1, cotangent) / (Math.abs(cotangent) + Math.sqrt(1 + cotangent * cotangent));
                    rotate(a, p * size, q * size, 1, tangent);
                    rotate(a, p, q, size, tangent);
                    rotate(a, vectors + p * size, vectors + q * size, 1, tangent);
                    a[p + p * size] = first - tangent * off;
                    a[q + q * size] = second + tangent * off;
                    a[q + p * size] = 0;
                    a[p + q * size] = 0;
                    rotated = true;
                }
            }
        }
        return rotated;
    }

    private void rotate(double[] a, int p, int q, int step, double tangent) {
        double cosine = 1 / Math.sqrt(1 + tangent * tangent);
        double sine = tangent * cosine;
        for (int i = 0; i < size * step; i += step) {
            double first = a[p + i];
            a[p + i] = cosine * first - sine * a[q + i];
            a[q + i] = sine * first + cosine * a[q + i];
        }
    }

    @Override
    protected void reverse(
            double[][] inputs, double[] values, double[] scratch, double[] adjoint, double[][] inputAdjoints) {
        for (int k = 0; k < size; k++) {
            int vector = vectors + k * size;
            double weight = adjoint[rank(scratch, k)];
            for (int j = 0; j < size; j++) {
                Dense.axpy(weight * scratch[vector + j], scratch, vector, inputAdjoints[0], j * size, size);
            }
        }
    }

    /** Where an element of the diagonal comes once they are sorted. */
    private int rank(double[] a, int k) {
        int rank = 0;
        for (int j = 0; j < size; j++) {
            rank += a[j + j * size] < a[k + k * size] || (j < k && a[j + j * size] == a[k + k * size]) ? 1 : 0;
        }
        return rank;
    }
}
