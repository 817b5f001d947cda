package io.mcmc.math.matrix;

import io.mcmc.math.graph.AbstractPrimitive;

/** The product of two matrices. */
final class Product extends AbstractPrimitive {
    private final int rows;
    private final int inner;
    private final int columns;

    Product(int rows, int inner, int columns) {
        super(Math.multiplyExact(rows, columns), 0);
        this.rows = rows;
        this.inner = inner;
        this.columns = columns;
    }

    @Override
    protected boolean forward(double[][] inputs, double[] output, double[] scratch) {
        for (int j = 0; j < columns; j++) {
            Dense.addProduct(1, inputs[0], 0, rows, rows, inner, inputs[1], j * inner, 1, output, j * rows);
        }
        return true;
    }

    @Override
    protected void reverse(
            double[][] inputs, double[] output, double[] scratch, double[] adjoint, double[][] inputAdjoints) {
        double[] ofLeft = inputAdjoints[0];
        double[] ofRight = inputAdjoints[1];
        for (int k = 0; k < inner && ofLeft.length > 0; k++) {
            Dense.addProduct(1, adjoint, 0, rows, rows, columns, inputs[1], k, inner, ofLeft, k * rows);
        }
        for (int j = 0; j < columns && ofRight.length > 0; j++) {
            for (int k = 0; k < inner; k++) {
                ofRight[k + j * inner] += Dense.dot(inputs[0], k * rows, adjoint, j * rows, rows);
            }
        }
    }
}
