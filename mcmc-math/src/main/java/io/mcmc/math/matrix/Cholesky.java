package io.mcmc.math.matrix;

import io.mcmc.math.graph.AbstractPrimitive;

/** The Cholesky factor, column by column. The adjoint runs the same steps backwards, at twice their cost. */
final class Cholesky extends AbstractPrimitive {
    private final int size;

    Cholesky(int size) {
        super(size * size, size * size);
        this.size = size;
    }

    @Override
    protected boolean forward(double[][] inputs, double[] factor, double[] scratch) {
        if (!Dense.isSymmetric(inputs[0], size)) {
            return false;
        }
        for (int j = 0; j < size; j++) {
            int diagonal = j + j * size;
            System.arraycopy(inputs[0], diagonal, factor, diagonal, size - j);
            Dense.addProduct(-1, factor, j, size, size - j, j, factor, j, size, factor, diagonal);
            if (!(factor[diagonal] > 0 && factor[diagonal] < Double.POSITIVE_INFINITY)) {
                return false;
            }
            factor[diagonal] = Math.sqrt(factor[diagonal]);
            double inverse = 1 / factor[diagonal];
            for (int i = 1; i < size - j; i++) {
                factor[diagonal + i] *= inverse;
            }
        }
        return true;
    }

    /**
     * The scratch holds the adjoints of the later columns as they were before their scaling, as a symmetric matrix with
     * its diagonal doubled. All that those columns owe to an earlier one is then a single product.
     */
    @Override
    protected void reverse(
            double[][] inputs, double[] factor, double[] scratch, double[] adjoint, double[][] inputAdjoints) {
        for (int j = size - 1; j >= 0; j--) {
            int diagonal = j + j * size;
            int below = size - j - 1;
            System.arraycopy(adjoint, diagonal, scratch, diagonal, below + 1);
            Dense.addProduct(
                    -1,
                    scratch,
                    diagonal + size + 1,
                    size,
                    below,
                    below,
                    factor,
                    diagonal + 1,
                    1,
                    scratch,
                    diagonal + 1);
            double inverse = 1 / factor[diagonal];
            for (int i = 1; i <= below; i++) {
                scratch[diagonal + i] *= inverse;
                scratch[diagonal + i * size] = scratch[diagonal + i];
            }
            scratch[diagonal] =
                    inverse * (scratch[diagonal] - Dense.dot(scratch, diagonal + 1, factor, diagonal + 1, below));
            inputAdjoints[0][diagonal] += 0.5 * scratch[diagonal];
            Dense.axpy(1, scratch, diagonal + 1, inputAdjoints[0], diagonal + 1, below);
        }
    }
}
