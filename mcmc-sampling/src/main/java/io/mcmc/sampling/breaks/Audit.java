package io.mcmc.sampling.breaks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Looks between the cells' middles for mass that the recursion misses. By the model's true evidence, with the other
 * breaks summed out, it weighs a break at every position, and a pair of breaks about every short regime.
 */
final class Audit {
    /** The log probability from which a break or a pair matters: 1e-4, far below a fit's Monte Carlo error. */
    private static final double MATTERS = Math.log(1e-4);

    /** The log ratio of true to proposed probability that the weights and the chains make up for by themselves. */
    private static final double UNDERRATED = 1.5;

    /** A peak this far above its cell may be one of several that matter only together. */
    private static final double SHARP = 8;

    /** At one place, a numbering of the breaks this far below the best, in logs, is not tried. */
    private static final double UNLIKELY_NUMBER = 7;

    /** How many of the net's best segments of each length are followed to their peaks, besides one for each break. */
    private static final int CLIMBS = 6;

    /** How many positions either side of its end a climb tries at once. */
    private static final int REACH = 4;

    private final Segments segments;
    private final ShortRegimes net;
    private final Recursion recursion;
    private final SegmentTable table;
    private final Cells cells;
    private final int breaks;
    private final PartialSums before;
    private final PartialSums after;
    private final Map<Integer, Double> missed = new HashMap<>();
    private final Map<Integer, Double> peaks = new HashMap<>();

    /** A regime between breaks j and j + 1, and its log probability. */
    private record Pair(int j, int from, int to, double logMass) {}

    Audit(Segments segments, ShortRegimes net, Recursion recursion, SegmentTable table) {
        this.segments = segments;
        this.net = net;
        this.recursion = recursion;
        this.table = table;
        cells = table.cells();
        breaks = recursion.prior().breaks();
        before = PartialSums.before(recursion, table);
        after = PartialSums.after(recursion, table);
        int widest = 1;
        int[][] numbers = new int[cells.count()][];
        for (int cell = 1; cell < cells.count() - 1; cell++) {
            widest = Math.max(widest, cells.width(cell));
            numbers[cell] = likelyNumbers(cell, 1);
            if (cells.width(cell) > 1) {
                for (int j : likelyNumbers(cell, 0)) {
                    weighBreaks(j, cell);
                }
            }
        }
        // A longer regime holds two middles, so the recursion sees it, and its ends are weighed one at a time.
        int least = recursion.prior().minLength();
        for (int length = least; breaks > 1 && length <= 2 * widest; length = ShortRegimes.nextLength(length)) {
            weighPairs(length, numbers);
        }
    }

    /** The positions whose probability matters and is underrated, the likeliest first. */
    List<Integer> missed() {
        return ranked(missed);
    }

    /** The sharp peaks that could matter if the other breaks are as badly placed, the likeliest first. */
    List<Integer> peaks() {
        return ranked(peaks);
    }

    private static List<Integer> ranked(Map<Integer, Double> scores) {
        return scores.keySet().stream()
                .sorted(Comparator.<Integer>comparingDouble(position -> -scores.getOrDefault(position, 0.0))
                        .thenComparingInt(position -> position))
                .toList();
    }

    /** The numbers that the first of {@code 1 + further} breaks about a cell is likely to have. */
    private int[] likelyNumbers(int cell, int further) {
        double[] logs = new double[breaks + 1];
        double top = Double.NEGATIVE_INFINITY;
        for (int j = 1; j + further <= breaks; j++) {
            logs[j] = before.atMiddle(j, cell) + after.atMiddle(j + further, cell);
            top = Math.max(top, logs[j]);
        }
        double least = top - UNLIKELY_NUMBER;
        return IntStream.rangeClosed(1, breaks - further)
                .filter(j -> logs[j] >= least)
                .toArray();
    }

    private void weighBreaks(int j, int cell) {
        double proposed = before.atMiddle(j, cell) + after.atMiddle(j, cell) - recursion.logTotal();
        double top = Double.NEGATIVE_INFINITY;
        int best = 0;
        for (int position = cells.start(cell); position < cells.start(cell + 1); position++) {
            double logMass = before.at(j, cell, position) + after.at(j, cell, position) - recursion.logTotal();
            judge(position, logMass, proposed);
            if (logMass > top) {
                top = logMass;
                best = position;
            }
        }
        if (top - proposed > SHARP && top >= breakMass(j, best - 1) && top >= breakMass(j, best + 1)) {
            judgePeak(best, top, proposed, breaks - 1);
        }
    }

    private double breakMass(int j, int position) {
        int cell = cells.containing(position);
        return before.at(j, cell, position) + after.at(j, cell, position) - recursion.logTotal();
    }

    private void judge(int position, double logMass, double proposed) {
        if (logMass > MATTERS && logMass > proposed + UNDERRATED) {
            missed.merge(position, logMass, Math::max);
        }
    }

    /** Of several misplaced breaks in one path, the worst has a mass that is short by no more than the others' errors. */
    private void judgePeak(int position, double logMass, double proposed, int others) {
        double atMost = logMass + Math.min(others, 3) * (logMass - proposed);
        if (logMass - proposed > SHARP && atMost > MATTERS) {
            peaks.merge(position, atMost, Math::max);
        }
    }

    private void weighPairs(int length, int[][] numbers) {
        int stride = ShortRegimes.stride(length);
        List<Pair> leaders = new ArrayList<>();
        int cell = 1;
        int endCell = 1;
        for (int from = stride; from + length < segments.rows(); from += stride) {
            int to = from + length;
            while (from >= cells.start(cell + 1)) {
                cell++;
            }
            while (to >= cells.start(endCell + 1)) {
                endCell++;
            }
            if (cells.width(cell) == 1 && cells.width(endCell) == 1 && stride == 1) {
                continue;
            }
            double ceiling = segments.logCeiling(from, to);
            for (int j : numbers[cell]) {
                double start = before.at(j, cell, from) + recursion.logPrior(from, to) - recursion.logTotal();
                double rest = start + after.at(j + 1, endCell, to);
                // The regime that this segment stands for may gain twice as much over no regime at all.
                double atMost = rest + ceiling;
                if (atMost + Math.max(0, atMost - start - after.at(j + 1, cell, from)) > MATTERS) {
                    Pair pair = new Pair(j, from, to, rest + net.logEvidence(from, length));
                    double proposed = proposed(j, cell, endCell);
                    judge(from, pair.logMass, proposed);
                    judge(to, pair.logMass, proposed);
                    if (pair.logMass > proposed) {
                        keepLeader(leaders, pair);
                    }
                }
            }
        }
        leaders.sort(Comparator.comparingDouble(pair -> -pair.logMass));
        leaders.stream().limit(CLIMBS + breaks).forEach(pair -> climb(pair, stride));
    }

    /** Keeps the best of each run of overlapping segments. */
    private static void keepLeader(List<Pair> leaders, Pair pair) {
        int last = leaders.size() - 1;
        if (last < 0 || leaders.get(last).to <= pair.from) {
            leaders.add(pair);
        } else if (pair.logMass > leaders.get(last).logMass) {
            leaders.set(last, pair);
        }
    }

    private double proposed(int j, int cell, int endCell) {
        return before.atMiddle(j, cell)
                + recursion.logTerm(cell, endCell)
                + after.atMiddle(j + 1, endCell)
                - recursion.logTotal();
    }

    /** Moves each end in turn to its best place, in ever smaller steps. */
    private void climb(Pair start, int stride) {
        Pair best = start;
        for (int step = Math.max(1, stride / 2); step > 0; ) {
            Pair former = best;
            for (int shift = -REACH; shift <= REACH; shift++) {
                best = better(best, former.from + shift * step, former.to);
            }
            int from = best.from;
            for (int shift = -REACH; shift <= REACH; shift++) {
                best = better(best, from, former.to + shift * step);
            }
            // A regime that has grown far beyond its length is left to the longer ones.
            if (best.logMass == former.logMass || best.to - best.from > 4 * (start.to - start.from) + REACH) {
                step /= 2;
            }
        }
        double proposed = proposed(best.j, cells.containing(best.from), cells.containing(best.to));
        judgePeak(best.from, best.logMass, proposed, breaks - 2);
        judgePeak(best.to, best.logMass, proposed, breaks - 2);
    }

    private Pair better(Pair best, int from, int to) {
        if (from < 1 || to <= from || to >= segments.rows()) {
            return best;
        }
        int cell = cells.containing(from);
        int endCell = cells.containing(to);
        double logMass = before.at(best.j, cell, from)
                + recursion.logPrior(from, to)
                + table.logEvidence(from, to)
                + after.at(best.j + 1, endCell, to)
                - recursion.logTotal();
        double proposed = proposed(best.j, cell, endCell);
        judge(from, logMass, proposed);
        judge(to, logMass, proposed);
        return logMass > best.logMass ? new Pair(best.j, from, to, logMass) : best;
    }
}
