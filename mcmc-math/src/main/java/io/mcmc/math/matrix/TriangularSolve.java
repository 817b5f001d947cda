package io.mcmc.math.matrix;

import io.mcmc.math.graph.AbstractPrimitive;

/** The X with L X = B, or with L' X = B, from the lower triangle of L and from B. */
final class TriangularSolve extends AbstractPrimitive {
    private final int size;
    private final int columns;
    private final boolean transposed;

    TriangularSolve(int size, int columns, boolean transposed) {
        super(size * columns, size);
        this.size = size;
        this.columns = columns;
        this.transposed = transposed;
    }

    @Override
    protected boolean forward(double[][] inputs, double[] output, double[] scratch) {
        for (int j = 0; j < size; j++) {
            if (inputs[0][j + j * size] == 0) {
                return false;
            }
        }
        System.arraycopy(inputs[1], 0, output, 0, size * columns);
        for (int c = 0; c < columns; c++) {
            solve(inputs[0], transposed, output, c * size);
        }
        return true;
    }

    @Override
    protected void reverse(
            double[][] inputs, double[] output, double[] scratch, double[] adjoint, double[][] inputAdjoints) {
        for (int at = 0; at < size * columns; at += size) {
            System.arraycopy(adjoint, at, scratch, 0, size);
            solve(inputs[0], !transposed, scratch, 0);
            if (inputAdjoints[1].length > 0) {
                Dense.axpy(1, scratch, 0, inputAdjoints[1], at, size);
            }
            for (int j = 0; j < size && inputAdjoints[0].length > 0; j++) {
                if (transposed) {
                    Dense.axpy(-scratch[j], output, at + j, inputAdjoints[0], j + j * size, size - j);
                } else {
                    Dense.axpy(-output[at + j], scratch, j, inputAdjoints[0], j + j * size, size - j);
                }
            }
        }
    }

    private void solve(double[] lower, boolean byTranspose, double[] x, int at) {
        if (byTranspose) {
            for (int j = size - 1; j >= 0; j--) {
                int diagonal = j + j * size;
                x[at + j] = (x[at + j] - Dense.dot(lower, diagonal + 1, x, at + j + 1, size - j - 1)) / lower[diagonal];
            }
        } else {
            for (int j = 0; j < size; j++) {
                int diagonal = j + j * size;
                x[at + j] /= lower[diagonal];
                Dense.axpy(-x[at + j], lower, diagonal + 1, x, at + j + 1, size - j - 1);
            }
        }
    }
}
