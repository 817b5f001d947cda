package io.mcmc.models.changepoint.segment;

import io.mcmc.math.sample.Moments;

/** The sums of products of some columns over any run of rows, as a lower triangle packed row by row. */
final class CrossProducts {
    private static final int MOST_STORED = 1 << 22;

    /** Runs this short are summed afresh, which spares them the rounding of the running totals. */
    private static final int SHORT = 24;

    private final double[][] columns;
    private final int size;
    private final int stride;
    private final double[] totals;

    /**
     * A run's sums.
     *
     * @param magnitudes for each column, the sum of squares whose rounding they carry
     */
    record Sums(double[] packed, double[] magnitudes) {}

    CrossProducts(double[][] columns) {
        this.columns = columns;
        size = columns.length * (columns.length + 1) / 2;
        int rows = columns[0].length;
        stride = 1 + (int) ((long) rows * size / MOST_STORED);
        totals = new double[(rows / stride + 1) * size];
        double[] terms = new double[size];
        for (int mark = 1; mark <= rows / stride; mark++) {
            add((mark - 1) * stride, mark * stride, terms);
            for (int i = 0; i < size; i++) {
                double before = totals[(mark - 1) * size + i];
                totals[mark * size + i] = before + terms[i];
                // What the addition lost is carried into the next.
                terms[i] -= totals[mark * size + i] - before;
            }
        }
    }

    private void add(int from, int to, double[] packed) {
        int at = 0;
        for (int i = 0; i < columns.length && from < to; i++) {
            for (int j = 0; j <= i; j++) {
                packed[at++] += Moments.dot(columns[i], from, columns[j], from, to - from);
            }
        }
    }

    Sums over(int from, int to) {
        double[] packed = new double[size];
        int first = (from + stride - 1) / stride;
        int last = to / stride;
        boolean afresh = to - from <= SHORT || first >= last;
        if (afresh) {
            add(from, to, packed);
        } else {
            for (int i = 0; i < size; i++) {
                packed[i] = totals[last * size + i] - totals[first * size + i];
            }
            add(from, first * stride, packed);
            add(last * stride, to, packed);
        }
        double[] magnitudes = new double[columns.length];
        for (int i = 0; i < magnitudes.length; i++) {
            int diagonal = i * (i + 3) / 2;
            magnitudes[i] = packed[diagonal] + (afresh ? 0 : totals[first * size + diagonal]);
        }
        return new Sums(packed, magnitudes);
    }
}
