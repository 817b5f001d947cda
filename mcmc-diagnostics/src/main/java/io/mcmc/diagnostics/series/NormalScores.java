package io.mcmc.diagnostics.series;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.sample.Sorted;

/** The normal score of every rank among a fixed count of values. One table serves all of a run's quantities. */
public final class NormalScores {
    private final int count;

    /** Indexed by twice the rank counted from 0, since ties share half ranks. */
    private final double[] scores;

    public NormalScores(int count) {
        this.count = count;
        scores = new double[Math.max(0, 2 * count - 1)];
        for (int i = 0; i < count - 1; i++) {
            scores[i] = StandardNormal.quantile((i / 2.0 + 0.625) / (count + 0.25));
            scores[scores.length - 1 - i] = -scores[i];
        }
    }

    /** The scores of the values at the first {@code count} positions, by position. Later positions are not ranked. */
    public double[] of(Sorted sorted) {
        double[] values = sorted.values();
        int[] positions = sorted.positions();
        double[] byPosition = new double[values.length];
        int ranked = 0;
        int start = 0;
        while (start < values.length) {
            int end = start;
            int ties = 0;
            do {
                ties += positions[end] < count ? 1 : 0;
                end++;
            } while (end < values.length && values[end] == values[start]);
            double score = ties == 0 ? 0 : scores[2 * ranked + ties - 1];
            do {
                byPosition[positions[start++]] = score;
            } while (start < end);
            ranked += ties;
        }
        return byPosition;
    }
}
