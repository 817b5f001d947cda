package io.mcmc.math.constraint;

import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.Constraint;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.transform.CorrelationFactor;
import java.util.Arrays;
import java.util.List;

/**
 * A lower triangular matrix with a positive diagonal. The coordinates are the logs of the diagonal, and then the elements
 * below it, each over the diagonal element of its row, so that a variable's units move one coordinate alone.
 */
record CovarianceFactor(int width) implements Constraint {
    CovarianceFactor {
        Shape.vector(width);
    }

    @Override
    public int dimension() {
        return width * (width + 1) / 2;
    }

    @Override
    public List<Quantity> quantities(String name) {
        return Shape.matrix(width, width)
                .quantities(
                        name,
                        at -> at % width < at / width
                                ? null
                                : at % width == at / width ? Support.POSITIVE : Support.REAL);
    }

    @Override
    public Mapped map(Var free) {
        int[] ratios = new int[width * width];
        int[] scales = new int[width * width];
        for (int at = 0; at < ratios.length; at++) {
            int row = at % width;
            int column = at / width;
            ratios[at] = row > column ? place(row, column) : row == column ? dimension() : dimension() + 1;
            scales[at] = row;
        }
        double[] powers = new double[width];
        Arrays.setAll(powers, row -> row + 1);
        Var logDiagonal = free.slice(0, width);
        return new Mapped(
                Var.join(free, Var.of(1, 0)).at(ratios).times(logDiagonal.exp().at(scales)),
                logDiagonal.times(Var.of(powers)));
    }

    @Override
    public double[] unmap(double[] values, double[][] arguments) {
        double[] free = new double[dimension()];
        for (int row = 0; row < width; row++) {
            free[row] = Math.log(values[row + row * width]);
            for (int column = 0; column < row; column++) {
                free[place(row, column)] = values[row + column * width] / values[row + row * width];
            }
        }
        return free;
    }

    @Override
    public boolean isBounded() {
        return false;
    }

    private int place(int row, int column) {
        return width + new CorrelationFactor(width).pair(row, column);
    }
}
