package io.mcmc.math.autodiff;

import io.mcmc.api.Design;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;

/** A constant matrix to multiply {@link Var}s by. Its arrays are not copied: do not change them. */
public final class DataMatrix {
    private final double[][] columns;
    private final int rows;

    private DataMatrix(double[][] columns) {
        if (columns.length == 0) {
            throw new IllegalArgumentException("a matrix needs a column");
        }
        this.columns = columns;
        rows = columns[0].length;
        for (double[] column : columns) {
            if (column.length != rows) {
                throw new IllegalArgumentException(
                        "columns of " + rows + " and " + column.length + " rows do not match");
            }
        }
    }

    public static DataMatrix ofColumns(double[]... columns) {
        return new DataMatrix(columns);
    }

    /** A formula's model matrix. */
    public static DataMatrix of(Design design) {
        double[][] columns = new double[design.columnNames().size()][];
        Arrays.setAll(columns, design::column);
        return new DataMatrix(columns);
    }

    /** The product with a vector that has an element for each column. */
    public Var times(Var vector) {
        return Var.recorded(new Product(columns), rows, matching(vector));
    }

    /** The scalar {@code x' A x} of a square matrix, whose gradient comes free with its value. */
    public Var quadraticForm(Var x) {
        if (rows != columns.length) {
            throw new IllegalArgumentException("a " + rows + " by " + columns.length + " matrix is not square");
        }
        double[][] symmetric = new double[rows][rows];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < rows; j++) {
                symmetric[i][j] = 0.5 * (columns[i][j] + columns[j][i]);
            }
        }
        return Var.recorded(new QuadraticForm(symmetric), 1, matching(x));
    }

    private Var matching(Var vector) {
        if (vector.size() != columns.length) {
            throw new IllegalArgumentException(columns.length + " columns do not match " + vector.size() + " elements");
        }
        return vector;
    }

    private record Product(double[][] columns) implements Operation {
        @Override
        public void evaluate(Cell cell) {
            Arrays.fill(cell.value, 0);
            cell.kernels.combine(cell.value, columns, cell.operands[0].value, cell.value, cell.value.length);
        }

        @Override
        public void propagate(Cell cell) {
            cell.kernels.addDots(columns, columns.length, cell.adjoint, cell.operands[0].adjoint, cell.value.length);
        }

        @Override
        public Curvature curvature() {
            return Curvature.AFFINE;
        }

        @Override
        public long cost(int size) {
            return (long) size * columns.length;
        }
    }

    private record QuadraticForm(double[][] symmetric) implements Operation {
        @Override
        public void evaluate(Cell cell) {
            double[] x = cell.operands[0].value;
            Arrays.fill(cell.scratch, 0);
            cell.kernels.combine(cell.scratch, symmetric, x, cell.scratch, x.length);
            cell.value[0] = cell.kernels.dot(x, cell.scratch, x.length);
        }

        @Override
        public void propagate(Cell cell) {
            if (cell.adjoint[0] != 0) {
                Kernels.axpy(2 * cell.adjoint[0], cell.scratch, cell.operands[0].adjoint, 0, symmetric.length);
            }
        }

        @Override
        public Curvature curvature() {
            return LowerTriangle.cholesky(symmetric).isPresent() ? Curvature.CONVEX : Curvature.UNKNOWN;
        }

        @Override
        public int scratchSize(Var[] operands) {
            return symmetric.length;
        }

        @Override
        public long cost(int size) {
            return (long) symmetric.length * symmetric.length;
        }
    }
}
