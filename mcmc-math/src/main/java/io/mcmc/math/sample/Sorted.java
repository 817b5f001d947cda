package io.mcmc.math.sample;

import java.util.Arrays;

/**
 * Finite values in ascending order, each with the position that it came from. Equal values keep their order. Draws are
 * spread smoothly, so they are dealt into buckets by value, which is several times faster than comparing them.
 */
public record Sorted(double[] values, int[] positions) {
    private static final int CROWDED_BUCKET = 24;

    public static Sorted of(double[] unsorted) {
        int size = unsorted.length;
        double least = unsorted[0];
        double most = least;
        for (double value : unsorted) {
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
        int[] buckets = new int[size];
        int[] starts = least == most ? new int[1] : count(unsorted, least, most, buckets);
        Sorted sorted = new Sorted(new double[size], new int[size]);
        sorted.deal(unsorted, buckets, starts);
        if (least < most) {
            sorted.sortCrowded(starts);
            sorted.finishByInsertion();
        }
        return sorted;
    }

    /** Writes each value's bucket, and returns where each bucket starts. */
    private static int[] count(double[] unsorted, double least, double most, int[] buckets) {
        int size = unsorted.length;
        double shrink = Double.isInfinite(most - least) ? 0.5 : 1;
        double origin = least * shrink;
        double range = most * shrink - origin;
        int[] starts = new int[size + 2];
        for (int i = 0; i < size; i++) {
            buckets[i] = (int) ((unsorted[i] * shrink - origin) / range * size);
            starts[buckets[i] + 1]++;
        }
        for (int bucket = 0; bucket <= size; bucket++) {
            starts[bucket + 1] += starts[bucket];
        }
        return starts;
    }

    /** Leaves each bucket's end in place of its start. */
    private void deal(double[] unsorted, int[] buckets, int[] starts) {
        for (int i = 0; i < unsorted.length; i++) {
            int at = starts[buckets[i]]++;
            values[at] = unsorted[i];
            positions[at] = i;
        }
    }

    private void sortCrowded(int[] ends) {
        int start = 0;
        for (int end : ends) {
            if (end - start > CROWDED_BUCKET) {
                Sorted bucket = of(Arrays.copyOfRange(values, start, end));
                int[] before = Arrays.copyOfRange(positions, start, end);
                for (int i = 0; i < before.length; i++) {
                    values[start + i] = bucket.values[i];
                    positions[start + i] = before[bucket.positions[i]];
                }
            }
            start = end;
        }
    }

    private void finishByInsertion() {
        for (int i = 1; i < values.length; i++) {
            double value = values[i];
            int position = positions[i];
            int at = i;
            for (; at > 0 && values[at - 1] > value; at--) {
                values[at] = values[at - 1];
                positions[at] = positions[at - 1];
            }
            values[at] = value;
            positions[at] = position;
        }
    }

    public int size() {
        return values.length;
    }

    /** Interpolates between order statistics, as R does by default, and is exact within a run of ties. */
    public double quantile(double probability) {
        double index = 1 + (values.length - 1) * probability;
        int below = (int) index;
        double fraction = index - below;
        double lower = values[below - 1];
        return fraction == 0 || lower == values[below] ? lower : (1 - fraction) * lower + fraction * values[below];
    }

    /** How many values are no greater than the bound. */
    public int countUpTo(double bound) {
        int low = 0;
        int high = values.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (values[middle] <= bound) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The distances from the median, in order: a merge of the two sides, so no second sort. */
    public Sorted folded() {
        double median = quantile(0.5);
        int size = values.length;
        Sorted folded = new Sorted(new double[size], new int[size]);
        int above = countUpTo(median);
        int below = above - 1;
        for (int i = 0; i < size; i++) {
            boolean lower = above == size || (below >= 0 && median - values[below] <= values[above] - median);
            int next = lower ? below-- : above++;
            folded.values[i] = Math.abs(values[next] - median);
            folded.positions[i] = positions[next];
        }
        return folded;
    }
}
