package io.mcmc.math.likelihood;

import io.mcmc.math.linalg.Matrices;
import java.util.Arrays;

/** Finds identical rows. */
public final class RepeatedRows {
    private static final int PROBE = 4096;

    private RepeatedRows() {}

    /** New weights, in which the first of each set of identical rows has the weight of them all. */
    public static double[] merge(double[][] columns, double[] weights) {
        // A measured predictor leaves next to nothing to merge, which the first rows show at little cost.
        if (weights.length > PROBE) {
            double[] first = Arrays.copyOf(weights, PROBE);
            boolean anyKept = Matrices.norm(first) > 0;
            if (anyKept && Arrays.equals(merge(columns, first), first)) {
                return weights;
            }
        }
        long[] hashes = new long[weights.length];
        for (double[] column : columns) {
            mix(column, hashes);
        }
        int[] slots = new int[4 * Integer.highestOneBit(weights.length)];
        Arrays.fill(slots, -1);
        double[] merged = new double[weights.length];
        for (int row = 0; row < weights.length; row++) {
            if (weights[row] > 0) {
                int slot = (int) (hashes[row] >>> 32) & (slots.length - 1);
                while (slots[slot] >= 0 && !(hashes[slots[slot]] == hashes[row] && same(columns, slots[slot], row))) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = slots[slot] < 0 ? row : slots[slot];
                merged[slots[slot]] += weights[row];
            }
        }
        return merged;
    }

    private static void mix(double[] column, long[] hashes) {
        for (int row = 0; row < hashes.length; row++) {
            long bits = hashes[row] + Double.doubleToRawLongBits(column[row]);
            hashes[row] = (bits ^ (bits >>> 32)) * 0x9e3779b97f4a7c15L;
        }
    }

    private static boolean same(double[][] columns, int a, int b) {
        for (double[] column : columns) {
            if (column[a] != column[b]) {
                return false;
            }
        }
        return true;
    }
}
