package io.mcmc.models.regression.multilevel;

import io.mcmc.math.likelihood.Block;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The weighted cross-products of [Z X y], as the sparse columns of a lower triangle. A column starts with the rest of
 * its own level's block, and ends with X and y. Its size grows with rows plus levels, never with their product.
 */
record CrossProducts(int[][] pattern, double[][] values) {
    /** Each term's columns take that term's working data, and those of X and y the last term's. */
    static CrossProducts of(Rows rows, List<Working> byTerm) {
        int effects = rows.model().effects();
        int size = effects + rows.whitened().length + 1;
        CrossProducts products = new CrossProducts(new int[size][], new double[size][]);
        for (int t = 0; t < byTerm.size(); t++) {
            products.addTerm(rows, t, byTerm.get(t));
        }
        Working last = byTerm.get(byTerm.size() - 1);
        double[][] dense = dense(rows, last);
        double[] weighted = new double[rows.count()];
        for (int j = 0; j < dense.length; j++) {
            Kernels.multiply(dense[j], last.weights(), weighted, weighted.length);
            products.pattern[effects + j] = IntStream.range(effects + j, size).toArray();
            products.values[effects + j] = new double[dense.length - j];
            Kernels.scalar()
                    .addDots(
                            Arrays.copyOfRange(dense, j, dense.length),
                            dense.length - j,
                            weighted,
                            products.values[effects + j],
                            rows.count());
        }
        return products;
    }

    private static double[][] dense(Rows rows, Working working) {
        double[][] dense = Arrays.copyOf(rows.whitened(), rows.whitened().length + 1);
        dense[dense.length - 1] = working.response();
        return dense;
    }

    private void addTerm(Rows rows, int t, Working working) {
        Term term = rows.model().terms().get(t);
        int[] latest = new int[term.levels];
        int[] previous = new int[rows.count()];
        Arrays.fill(latest, -1);
        for (int i = 0; i < previous.length; i++) {
            previous[i] = latest[rows.levels()[t][i]];
            latest[rows.levels()[t][i]] = i;
        }
        double[][] dense = dense(rows, working);
        double[] weighted = new double[rows.count()];
        Column column = new Column(pattern.length);
        for (int j = 0; j < term.width; j++) {
            Kernels.multiply(rows.groupColumns()[t][j], working.weights(), weighted, weighted.length);
            double[][] withDense = new double[dense.length][];
            Arrays.setAll(withDense, c -> sumByLevel(rows.levels()[t], term.levels, weighted, dense[c]));
            for (int level = 0; level < term.levels; level++) {
                for (int own = j; own < term.width; own++) {
                    column.add(term.effect(level) + own, 0);
                }
                for (int i = latest[level]; i >= 0; i = previous[i]) {
                    addRow(rows, i, t, j, weighted[i], column);
                }
                for (int c = 0; c < dense.length; c++) {
                    column.add(pattern.length - dense.length + c, withDense[c][level]);
                }
                column.moveTo(this, term.effect(level) + j);
            }
        }
    }

    static double[] sumByLevel(int[] codes, int levels, double[] x, double[] y) {
        double[] sums = new double[levels];
        for (int i = 0; i < codes.length; i++) {
            sums[codes[i]] += x[i] * y[i];
        }
        return sums;
    }

    private static void addRow(Rows rows, int row, int t, int firstColumn, double weighted, Column column) {
        for (int s = t; s < rows.levels().length; s++) {
            Term other = rows.model().terms().get(s);
            for (int j = s == t ? firstColumn : 0; j < other.width; j++) {
                column.add(other.effect(rows.levels()[s][row]) + j, weighted * rows.groupColumns()[s][j][row]);
            }
        }
    }

    /** The product of a column's entries, from one on, with the unknowns. */
    double dot(int column, int from, double[] unknowns) {
        int[] rows = pattern[column];
        double[] entries = values[column];
        double sum = 0;
        for (int p = from; p < rows.length; p++) {
            sum += entries[p] * unknowns[rows[p]];
        }
        return sum;
    }

    /** Adds a multiple of a column's entries, from one on. */
    void addTo(int column, int from, double factor, double[] sums) {
        int[] rows = pattern[column];
        double[] entries = values[column];
        for (int p = from; p < rows.length; p++) {
            sums[rows[p]] += factor * entries[p];
        }
    }

    /** A sparse column while it is summed. */
    private static final class Column {
        private final double[] sums;
        private final boolean[] present;
        private final int[] rows;
        private int count;

        Column(int size) {
            sums = new double[size];
            present = new boolean[size];
            rows = new int[size];
        }

        void add(int row, double value) {
            if (!present[row]) {
                present[row] = true;
                sums[row] = 0;
                rows[count++] = row;
            }
            sums[row] += value;
        }

        void moveTo(CrossProducts products, int column) {
            int[] sorted = Arrays.copyOf(rows, count);
            Arrays.sort(sorted);
            products.pattern[column] = sorted;
            products.values[column] = Block.pick(sums, sorted);
            for (int row : sorted) {
                present[row] = false;
            }
            count = 0;
        }
    }
}
