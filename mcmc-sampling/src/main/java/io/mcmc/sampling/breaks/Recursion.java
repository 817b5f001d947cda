package io.mcmc.sampling.breaks;

import io.mcmc.math.simd.Elementary;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.random.RandomGenerator;

/**
 * The sum over all placings of the breaks in cells, and draws of paths from its terms. Where each position has its own
 * cell this is the posterior under the table's evidences. Otherwise it is a proposal that can reach every legal path.
 * Safe for several threads.
 */
final class Recursion {
    /** Terms this far below the largest, in logs, are lost in its rounding. */
    static final double NEGLIGIBLE = 40;

    private static final long MOST_CACHED = 1 << 22;

    private final BreakPrior prior;
    private final double[] logLengths;
    private final SegmentTable table;
    private final Cells cells;
    private final int last;

    /** By j and cell: the log sum over the ways for regime j to end there. The series' start ends regime 0. */
    private final double[][] forward;

    private final AtomicReferenceArray<Origins> origins;
    private final AtomicLong cached = new AtomicLong();

    /** The running probabilities of the cells in which a regime starts, from the first that has any. */
    private record Origins(int first, double[] cumulative) {
        int pick(RandomGenerator random) {
            double target = random.nextDouble() * cumulative[cumulative.length - 1];
            int low = 0;
            int high = cumulative.length - 1;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (cumulative[middle] > target) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            return first + low;
        }
    }

    Recursion(BreakPrior prior, double[] logLengths, SegmentTable table) {
        this.prior = prior;
        this.logLengths = logLengths;
        this.table = table;
        cells = table.cells();
        last = cells.count() - 1;
        int regimes = prior.breaks() + 1;
        forward = new double[regimes + 1][last + 1];
        for (double[] sums : forward) {
            Arrays.fill(sums, Double.NEGATIVE_INFINITY);
        }
        forward[0][0] = 0;
        double[] terms = new double[last + 1];
        for (int regime = 1; regime < regimes; regime++) {
            for (int end = 1; end < last; end++) {
                forward[regime][end] = logSum(regime, end, terms) + Elementary.log(cells.width(end));
            }
        }
        forward[regimes][last] = logSum(regimes, last, terms);
        origins = new AtomicReferenceArray<>(regimes * (last + 1));
    }

    private double logSum(int regime, int end, double[] terms) {
        double[] before = forward[regime - 1];
        double[] evidences = table.endingAt(end);
        int count = startCount(regime, end);
        double top = Double.NEGATIVE_INFINITY;
        for (int start = 0; start < count; start++) {
            double term = before[start] + evidences[start] + logLength(start, end);
            terms[start] = term;
            if (term > top) {
                top = term;
            }
        }
        double sum = 0;
        for (int start = 0; start < count; start++) {
            if (terms[start] > top - NEGLIGIBLE) {
                sum += Elementary.exp(terms[start] - top);
            }
        }
        return top + Elementary.log(sum);
    }

    private static int startCount(int regime, int end) {
        return regime == 1 ? 1 : end + 1;
    }

    /** The prior's factor for a regime between two cells, which is zero only if none of their positions allow one. */
    private double logLength(int start, int end) {
        int length = cells.middle(end) - cells.middle(start);
        if (length >= prior.minLength()) {
            return end == last ? 0 : logLengths[length];
        }
        if (cells.start(end) + cells.width(end) - 1 - cells.start(start) < prior.minLength()) {
            return Double.NEGATIVE_INFINITY;
        }
        if (start == end) {
            return logLengths[Math.max(prior.minLength(), cells.width(end) / 3)] - Elementary.log(2);
        }
        return end == last ? 0 : logLengths[prior.minLength()];
    }

    /** The log of the prior's factor times the evidence, for a regime between two cells. */
    double logTerm(int start, int end) {
        return table.endingAt(end)[start] + logLength(start, end);
    }

    /** The prior's log factor for a regime between two positions. */
    double logPrior(int from, int to) {
        return to == prior.rows() && to - from >= prior.minLength() ? 0 : logLengths[to - from];
    }

    private Origins originsOf(int regime, int end) {
        double[] terms = new double[startCount(regime, end)];
        double total = logSum(regime, end, terms);
        int first = -1;
        int to = 0;
        double sum = 0;
        for (int start = 0; start < terms.length; start++) {
            if (terms[start] > total - NEGLIGIBLE) {
                sum += Elementary.exp(terms[start] - total);
                first = first < 0 ? start : first;
                to = start + 1;
            }
            terms[start] = sum;
        }
        return new Origins(first, Arrays.copyOfRange(terms, first, to));
    }

    BreakPrior prior() {
        return prior;
    }

    Cells cells() {
        return cells;
    }

    /** The log of the sum. */
    double logTotal() {
        return forward[prior.breaks() + 1][last];
    }

    /** A path, last break first. In wide cells it may have a regime that is too short, which the prior rules out. */
    int[] draw(RandomGenerator random) {
        int[] path = new int[prior.breaks() + 2];
        path[path.length - 1] = prior.rows();
        int cell = last;
        for (int regime = prior.breaks() + 1; regime > 1; regime--) {
            int key = (regime - 1) * (last + 1) + cell;
            Origins known = origins.get(key);
            if (known == null) {
                known = originsOf(regime, cell);
                if (cached.addAndGet(known.cumulative.length) < MOST_CACHED) {
                    origins.set(key, known);
                }
            }
            cell = known.pick(random);
            path[regime - 1] = cells.start(cell) + (cells.width(cell) > 1 ? random.nextInt(cells.width(cell)) : 0);
        }
        if (!cells.areSingle()) {
            Arrays.sort(path);
        }
        return path;
    }

    /** The log probability that {@link #draw} gives a legal path. */
    double logProposal(int[] path) {
        double sum = -logTotal();
        int start = 0;
        int sharing = 1;
        for (int j = 1; j < path.length; j++) {
            int end = cells.containing(path[j]);
            sum += logTerm(start, end);
            // Breaks that share a cell can be drawn in any order.
            sharing = end == start ? sharing + 1 : 1;
            sum += sharing > 1 ? Elementary.log(sharing) : 0;
            start = end;
        }
        return sum;
    }

    /** The prior's log weight of a path, without its normaliser. */
    double logPrior(int[] path) {
        int end = path.length - 1;
        double sum = path[end] - path[end - 1] >= prior.minLength() ? 0 : Double.NEGATIVE_INFINITY;
        for (int j = 1; j < end; j++) {
            sum += logLengths[Math.max(0, path[j] - path[j - 1])];
        }
        return sum;
    }

    /** For each break, the probability that it is drawn in each cell. */
    double[][] probabilities() {
        double[][] ends = new double[prior.breaks() + 1][last + 1];
        ends[prior.breaks()][last] = 1;
        for (int j = prior.breaks(); j > 0; j--) {
            for (int end = 1; end <= last; end++) {
                if (ends[j][end] > 1e-15) {
                    Origins starts = originsOf(j + 1, end);
                    double before = 0;
                    for (int i = 0; i < starts.cumulative.length; i++) {
                        ends[j - 1][starts.first + i] += ends[j][end] * (starts.cumulative[i] - before);
                        before = starts.cumulative[i];
                    }
                }
            }
        }
        return Arrays.copyOf(ends, prior.breaks());
    }
}
