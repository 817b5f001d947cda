package io.mcmc.math.matrix;

import io.mcmc.math.graph.AbstractPrimitive;
import io.mcmc.math.simd.Elementary;

/** The log determinant of a Cholesky factor. It has no value for any other matrix, such as a covariance given by mistake. */
final class FactorLogDeterminant extends AbstractPrimitive {
    private final int size;

    FactorLogDeterminant(int size) {
        super(1, 0);
        this.size = size;
    }

    @Override
    protected boolean forward(double[][] inputs, double[] output, double[] scratch) {
        for (int j = 0; j < size; j++) {
            for (int i = 0; i < j; i++) {
                if (inputs[0][i + j * size] != 0) {
                    return false;
                }
            }
            output[0] += Elementary.log(inputs[0][j + j * size]);
        }
        return Double.isFinite(output[0]);
    }

    @Override
    protected void reverse(
            double[][] inputs, double[] output, double[] scratch, double[] adjoint, double[][] inputAdjoints) {
        for (int j = 0; j < size; j++) {
            inputAdjoints[0][j + j * size] += adjoint[0] / inputs[0][j + j * size];
        }
    }
}
