package io.mcmc.models.changepoint.model;

import io.mcmc.sampling.breaks.BreakPosterior;
import java.util.List;

/** Where each of a given number of breaks falls. Breaks and regimes count from 0. */
final class BreakLaw {
    private final int rows;

    /** By break and row, the mass at or before that row. */
    private final double[][] upTo;

    private final double total;

    private BreakLaw(int rows, double[][] masses, double total) {
        this.rows = rows;
        this.total = total;
        upTo = masses;
        for (double[] each : upTo) {
            for (int row = 1; row < rows; row++) {
                each[row] += each[row - 1];
            }
        }
    }

    static BreakLaw exact(BreakPosterior posterior, int choice, int rows) {
        return new BreakLaw(rows, posterior.exactProbabilities(choice), 1);
    }

    /** From draws that all have the same number of breaks. */
    static BreakLaw of(List<int[]> paths) {
        int[] first = paths.get(0);
        int rows = first[first.length - 1];
        double[][] counts = new double[first.length - 2][rows];
        for (int[] path : paths) {
            for (int j = 0; j < counts.length; j++) {
                counts[j][path[j + 1]]++;
            }
        }
        return new BreakLaw(rows, counts, paths.size());
    }

    int breaks() {
        return upTo.length;
    }

    /** The probability that a break falls in rows {@code from} to {@code to - 1}. */
    double between(int j, int from, int to) {
        return (upTo[j][to - 1] - (from == 0 ? 0 : upTo[j][from - 1])) / total;
    }

    /** The probability that some break falls at a row. */
    double breakAt(int row) {
        double sum = 0;
        for (int j = 0; j < breaks(); j++) {
            sum += between(j, row, row + 1);
        }
        return Math.min(1, sum);
    }

    double inRegime(int row, int regime) {
        double begun = regime == 0 ? total : upTo[regime - 1][row];
        double ended = regime == breaks() ? 0 : upTo[regime][row];
        return Math.max(0, Math.min(1, (begun - ended) / total));
    }

    int quantile(int j, double probability) {
        int row = 1;
        while (row < rows - 1 && upTo[j][row] < probability * total) {
            row++;
        }
        return row;
    }

    int mode(int j) {
        int best = 1;
        for (int row = 2; row < rows; row++) {
            best = between(j, row, row + 1) > between(j, best, best + 1) ? row : best;
        }
        return best;
    }
}
