package io.mcmc.math.likelihood;

import io.mcmc.math.simd.Kernels;

/** A weighted sum of x ⊗ x ⊗ x over rows. Only the elements whose indices do not increase are held. */
public final class CubicForm {
    private final QuadraticForm[] slices;

    public CubicForm(int size) {
        slices = new QuadraticForm[size];
        for (int j = 0; j < size; j++) {
            slices[j] = new QuadraticForm(j + 1);
        }
    }

    /** Adds n rows, given as columns. */
    public void add(double[][] columns, double[] weights, int n, Kernels kernels) {
        double[] weighted = new double[n];
        for (int j = 0; j < slices.length; j++) {
            Kernels.multiply(columns[j], weights, weighted, n);
            slices[j].add(columns, weighted, n, kernels);
        }
    }

    public void add(CubicForm other) {
        for (int j = 0; j < slices.length; j++) {
            slices[j].add(other.slices[j]);
        }
    }

    /** The weighted sum of (x'd)³. Terms are grouped by their largest index, which stands once, twice or three times. */
    public double at(double[] d) {
        double sum = 0;
        for (int j = 0; j < slices.length; j++) {
            double[] last = slices[j].triangle[j];
            double twice = Kernels.scalar().dot(last, d, j);
            sum += d[j] * (3 * slices[j].at(d) - d[j] * (3 * twice + 2 * d[j] * last[j]));
        }
        return sum;
    }
}
