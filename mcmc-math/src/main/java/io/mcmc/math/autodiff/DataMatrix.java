package io.mcmc.math.autodiff;

import io.mcmc.api.Design;
import io.mcmc.math.compile.Compiler;
import io.mcmc.math.graph.Curvature;
import io.mcmc.math.graph.Primitive;
import io.mcmc.math.graph.RowMatrix;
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
        return Var.recorded(Form.PRODUCT, new RowMatrix(columns), rows, matching(vector));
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
        return Var.call(new QuadraticForm(symmetric), matching(x));
    }

    private Var matching(Var vector) {
        if (vector.size() != columns.length) {
            throw new IllegalArgumentException(columns.length + " columns do not match " + vector.size() + " elements");
        }
        return vector;
    }

    /** It leaves the matrix times the vector in its scratch, which is half of its gradient. */
    private static final class QuadraticForm implements Primitive {
        private final double[][] symmetric;
        private final Kernels kernels;

        QuadraticForm(double[][] symmetric) {
            this.symmetric = symmetric;
            kernels = Compiler.kernelsFor((double) symmetric.length * symmetric.length);
        }

        @Override
        public Curvature curvature() {
            return LowerTriangle.cholesky(symmetric).isPresent() ? Curvature.CONVEX : Curvature.UNKNOWN;
        }

        @Override
        public int outputSize() {
            return 1;
        }

        @Override
        public int scratchSize() {
            return symmetric.length;
        }

        @Override
        public void evaluate(double[][] inputs, double[] output, double[] scratch) {
            kernels.combine(scratch, symmetric, inputs[0], scratch, symmetric.length);
            output[0] = kernels.dot(inputs[0], scratch, symmetric.length);
        }

        @Override
        public void addAdjoints(
                double[][] inputs,
                double[] output,
                double[] scratch,
                double[] outputAdjoint,
                double[][] inputAdjoints) {
            if (outputAdjoint[0] != 0) {
                Kernels.axpy(2 * outputAdjoint[0], scratch, inputAdjoints[0], 0, symmetric.length);
            }
        }
    }
}
