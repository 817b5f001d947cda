package io.mcmc.math.matrix;

import io.mcmc.math.graph.AbstractPrimitive;

/**
 * A kernel's covariances, from two sets of points, an sd and a length. If the sets are the same, only half is worked out.
 * The scratch holds each correlation's derivative in the scaled squared distance.
 */
final class KernelMatrix extends AbstractPrimitive {
    private final CovarianceKernel kernel;
    private final int rows;
    private final int columns;
    private final int coordinates;
    private final boolean symmetric;

    KernelMatrix(CovarianceKernel kernel, int rows, int columns, int coordinates, boolean symmetric) {
        super(Math.multiplyExact(rows, columns), rows * columns);
        this.kernel = kernel;
        this.rows = rows;
        this.columns = columns;
        this.coordinates = coordinates;
        this.symmetric = symmetric;
    }

    @Override
    protected boolean forward(double[][] inputs, double[] output, double[] slopes) {
        double sd = inputs[2][0];
        double length = inputs[3][0];
        if (!(sd >= 0 && length > 0)) {
            return false;
        }
        double scale = 1 / (length * length);
        for (int j = 0; j < columns; j++) {
            for (int i = symmetric ? j : 0; i < rows; i++) {
                int at = i + j * rows;
                output[at] = sd * sd * kernel.correlation(scale * squaredDistance(inputs, i, j), slopes, at);
                if (symmetric) {
                    output[j + i * rows] = output[at];
                }
            }
        }
        return true;
    }

    private double squaredDistance(double[][] inputs, int i, int j) {
        double sum = 0;
        for (int d = 0; d < coordinates; d++) {
            double gap = inputs[0][i + d * rows] - inputs[1][j + d * columns];
            sum += gap * gap;
        }
        return sum;
    }

    @Override
    protected void reverse(
            double[][] inputs, double[] output, double[] slopes, double[] adjoint, double[][] inputAdjoints) {
        double sd = inputs[2][0];
        double length = inputs[3][0];
        double scale = 2 * sd * sd / (length * length);
        boolean pointsMove = inputAdjoints[0].length > 0 || inputAdjoints[1].length > 0;
        double ofSd = 0;
        double ofLength = 0;
        for (int j = 0; j < columns; j++) {
            for (int i = symmetric ? j : 0; i < rows; i++) {
                int at = i + j * rows;
                double weight = adjoint[at] + (symmetric && i != j ? adjoint[j + i * rows] : 0);
                ofSd += weight * output[at];
                ofLength += weight * slopes[at] * squaredDistance(inputs, i, j);
                if (pointsMove) {
                    addToPoints(inputs, i, j, scale * weight * slopes[at], inputAdjoints);
                }
            }
        }
        if (inputAdjoints[2].length > 0 && sd != 0) {
            inputAdjoints[2][0] += 2 * ofSd / sd;
        }
        if (inputAdjoints[3].length > 0) {
            inputAdjoints[3][0] -= scale * ofLength / length;
        }
    }

    private void addToPoints(double[][] inputs, int i, int j, double weight, double[][] inputAdjoints) {
        for (int d = 0; d < coordinates; d++) {
            double pull = weight * (inputs[0][i + d * rows] - inputs[1][j + d * columns]);
            if (inputAdjoints[0].length > 0) {
                inputAdjoints[0][i + d * rows] += pull;
            }
            if (inputAdjoints[1].length > 0) {
                inputAdjoints[1][j + d * columns] -= pull;
            }
        }
    }
}
