package io.mcmc.math.likelihood;

import io.mcmc.math.simd.Kernels;

/** A weighted sum of x x' over rows, held as its lower triangle. */
public final class QuadraticForm {
    final double[][] triangle;

    public QuadraticForm(int size) {
        triangle = new double[size][];
        for (int j = 0; j < size; j++) {
            triangle[j] = new double[j + 1];
        }
    }

    /** Adds n rows, given as columns, of which any beyond the form's size are not read. */
    public void add(double[][] columns, double[] weights, int n, Kernels kernels) {
        double[] weighted = new double[n];
        for (int j = 0; j < triangle.length; j++) {
            Kernels.multiply(columns[j], weights, weighted, n);
            kernels.addDots(columns, j + 1, weighted, triangle[j], n);
        }
    }

    public void add(QuadraticForm other) {
        for (int j = 0; j < triangle.length; j++) {
            Kernels.axpy(1, other.triangle[j], triangle[j], 0, j + 1);
        }
    }

    /** The weighted sum of (x'd)². */
    public double at(double[] d) {
        double sum = 0;
        for (int j = 0; j < triangle.length; j++) {
            sum += d[j] * (2 * Kernels.scalar().dot(triangle[j], d, j) + triangle[j][j] * d[j]);
        }
        return sum;
    }

    double trace() {
        double trace = 0;
        for (int j = 0; j < triangle.length; j++) {
            trace += triangle[j][j];
        }
        return trace;
    }

    public double[][] matrix() {
        double[][] whole = new double[triangle.length][triangle.length];
        for (int j = 0; j < whole.length; j++) {
            for (int l = 0; l <= j; l++) {
                whole[j][l] = triangle[j][l];
                whole[l][j] = triangle[j][l];
            }
        }
        return whole;
    }
}
