package io.mcmc.math.linalg;

import java.util.Arrays;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * The pattern of an {@code L D L'} factor, for many symmetric matrices with the same zeros. Unknowns are eliminated in
 * the order given. Values are held by column of the lower triangle, the diagonal first, in the caller's array.
 */
public final class SparseCholesky {
    private final int[] starts;
    private final int[] rows;

    /** The same entries by row, without the diagonal: their columns, and their places among the values. */
    private final int[] rowStarts;

    private final int[] columns;
    private final int[] places;

    private SparseCholesky(int[][] pattern) {
        int size = pattern.length;
        starts = new int[size + 1];
        rowStarts = new int[size + 1];
        for (int j = 0; j < size; j++) {
            starts[j + 1] = starts[j] + pattern[j].length;
            for (int p = 1; p < pattern[j].length; p++) {
                rowStarts[pattern[j][p] + 1]++;
            }
        }
        for (int i = 0; i < size; i++) {
            rowStarts[i + 1] += rowStarts[i];
        }
        rows = new int[starts[size]];
        columns = new int[rowStarts[size]];
        places = new int[columns.length];
        int[] next = rowStarts.clone();
        for (int j = 0; j < size; j++) {
            System.arraycopy(pattern[j], 0, rows, starts[j], pattern[j].length);
            for (int p = starts[j] + 1; p < starts[j + 1]; p++) {
                columns[next[rows[p]]] = j;
                places[next[rows[p]]++] = p;
            }
        }
    }

    /**
     * Works out the fill-in; empty if a factorisation would take more than so many multiplications.
     *
     * @param pattern each column's rows in ascending order, from the diagonal down
     */
    public static Optional<SparseCholesky> of(int[][] pattern, double mostWork) {
        int[][] filled = pattern.clone();
        double work = 0;
        for (int j = 0; j < filled.length && work <= mostWork; j++) {
            int[] column = filled[j];
            work += 0.5 * column.length * column.length;
            if (column.length > 1) {
                filled[column[1]] = union(filled[column[1]], column);
            }
        }
        return work <= mostWork ? Optional.of(new SparseCholesky(filled)) : Optional.empty();
    }

    /** The parent's rows, with those of its child below the child's diagonal. */
    private static int[] union(int[] parent, int[] child) {
        int[] both = Arrays.copyOf(parent, parent.length);
        int count = parent.length;
        for (int p = 1; p < child.length; p++) {
            if (Arrays.binarySearch(parent, child[p]) < 0) {
                both = count < both.length ? both : Arrays.copyOf(both, count + child.length);
                both[count++] = child[p];
            }
        }
        Arrays.sort(both, 0, count);
        return count == parent.length ? parent : Arrays.copyOf(both, count);
    }

    public int size() {
        return starts.length - 1;
    }

    /** The place of a column's diagonal among the values. */
    public int diagonal(int column) {
        return starts[column];
    }

    /** Lays out a matrix's values, given by column over the pattern that this was made from. */
    public double[] spread(int[][] pattern, double[][] values) {
        double[] spread = new double[rows.length];
        for (int j = 0; j < pattern.length; j++) {
            for (int p = 0; p < pattern[j].length; p++) {
                spread[Arrays.binarySearch(rows, starts[j], starts[j + 1], pattern[j][p])] = values[j][p];
            }
        }
        return spread;
    }

    /** Replaces a matrix by D on the diagonal and L below it. It is positive definite if all of D is positive. */
    public void factor(double[] values) {
        double[] row = new double[size()];
        for (int i = 0; i < row.length; i++) {
            for (int e = rowStarts[i]; e < rowStarts[i + 1]; e++) {
                row[columns[e]] = values[places[e]];
            }
            values[starts[i]] -= eliminate(values, row, rowStarts[i], rowStarts[i + 1]);
        }
    }

    private double eliminate(double[] values, double[] row, int from, int to) {
        double lost = 0;
        for (int e = from; e < to; e++) {
            int head = starts[columns[e]];
            double entry = row[columns[e]];
            for (int p = head + 1; p < places[e]; p++) {
                row[rows[p]] -= values[p] * entry;
            }
            double multiplier = entry / values[head];
            values[places[e]] = multiplier;
            lost += multiplier * entry;
        }
        return lost;
    }

    /** The log determinant of a factored matrix's leading block; NaN unless that is positive definite. */
    public double logDeterminant(double[] factor, int count) {
        double sum = 0;
        double product = 1;
        for (int j = 0; j < count; j++) {
            product *= factor[starts[j]];
            if (!(product > 1e-30 && product < 1e30)) {
                sum += Math.log(product);
                product = 1;
            }
        }
        return sum + Math.log(product);
    }

    /** Draws the first so many elements of x, given the rest, from the zero-mean normal with a factored precision. */
    public void sample(double[] factor, int count, RandomGenerator random, double[] x) {
        for (int j = count - 1; j >= 0; j--) {
            double value = random.nextGaussian() / Math.sqrt(factor[starts[j]]);
            for (int p = starts[j] + 1; p < starts[j + 1]; p++) {
                value -= factor[p] * x[rows[p]];
            }
            x[j] = value;
        }
    }
}
