package io.mcmc.math.likelihood;

import io.mcmc.api.Workers;
import io.mcmc.math.simd.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A few rows of a regression, column by column, small enough to stay in the cache while many coefficient vectors are
 * tried on them.
 *
 * @param weights how many times each row counts; empty if once
 */
public record Block(double[][] columns, double[] offset, double[] response, double[] weights) {
    /** The most rows in a block. */
    public static final int SIZE = 512;

    /** Copies the rows that have a positive weight into blocks, with identical rows merged. */
    public static List<Block> of(
            double[][] columns, double[] offset, double[] response, double[] weights, Workers workers) {
        double[][] all = Arrays.copyOf(columns, columns.length + 2);
        all[columns.length] = offset;
        all[columns.length + 1] = response;
        double[] merged = RepeatedRows.merge(all, weights);
        // Rows that count once stand apart, since their logarithms can be taken from products.
        List<int[]> parts = new ArrayList<>();
        divide(merged, true, parts);
        int unweighted = parts.size();
        divide(merged, false, parts);
        Block[] blocks = new Block[parts.size()];
        workers.forEach(blocks.length, b -> {
            int[] rows = parts.get(b);
            double[][] some = new double[columns.length][];
            for (int j = 0; j < some.length; j++) {
                some[j] = pick(columns[j], rows);
            }
            double[] counts = b < unweighted ? new double[0] : pick(merged, rows);
            blocks[b] = new Block(some, pick(offset, rows), pick(response, rows), counts);
        });
        return List.of(blocks);
    }

    private static void divide(double[] weights, boolean once, List<int[]> parts) {
        int[] rows = new int[SIZE];
        int size = 0;
        for (int row = 0; row < weights.length; row++) {
            if (weights[row] > 0 && (weights[row] == 1) == once) {
                rows[size++] = row;
            }
            if (size == SIZE || (size > 0 && row == weights.length - 1)) {
                parts.add(Arrays.copyOf(rows, size));
                size = 0;
            }
        }
    }

    /** The values at the given rows. */
    public static double[] pick(double[] values, int[] rows) {
        double[] picked = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            picked[i] = values[rows[i]];
        }
        return picked;
    }

    public int size() {
        return offset.length;
    }

    /** The weighted sum of a value for each row. */
    public double total(double[] values, Kernels kernels) {
        return weights.length == 0 ? kernels.sum(values, size()) : kernels.dot(weights, values, size());
    }

    /** The weighted sum of the logarithms of values that are all at most 1 or all at least 1. */
    public double totalLog(double[] values, double[] spare, Kernels kernels) {
        if (weights.length == 0) {
            return kernels.sumLog(values, size());
        }
        System.arraycopy(values, 0, spare, 0, size());
        kernels.log(spare, size());
        return total(spare, kernels);
    }

    /** Multiplies a value for each row by its weight. */
    public void weigh(double[] values) {
        for (int i = 0; i < weights.length; i++) {
            values[i] *= weights[i];
        }
    }
}
