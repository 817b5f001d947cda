package io.mcmc.math.graph;

/** A constant matrix whose rows are multiplied by parameters one at a time. Its columns are shared: do not change them. */
public final class RowMatrix {
    private final double[][] columns;

    public RowMatrix(double[][] columns) {
        this.columns = columns;
    }

    public double[][] columns() {
        return columns;
    }

    public double rowProduct(double[] vector, int row) {
        double sum = 0;
        for (int j = 0; j < columns.length; j++) {
            sum += columns[j][row] * vector[j];
        }
        return sum;
    }

    public void rowIncrease(double[] vector, double multiple, int row) {
        for (int j = 0; j < columns.length; j++) {
            vector[j] += multiple * columns[j][row];
        }
    }
}
