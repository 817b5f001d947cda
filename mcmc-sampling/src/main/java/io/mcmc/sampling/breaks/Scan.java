package io.mcmc.sampling.breaks;

import io.mcmc.api.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Searches a long series for the likeliest places of breaks, which coarse cells would miss or misjudge. At each dyadic
 * length, every stretch of the series gives the interval that differs most from its surroundings.
 */
final class Scan {
    private static final int LEAST_FLANK = 64;
    private static final int PROBES = 16;

    /** For each place wanted, how many of the screening's best are judged again by the real evidence. */
    private static final long SHORTLIST = 6;

    private static final Comparator<Place> BEST_FIRST = Comparator.comparingDouble(place -> -place.gain);

    private final SegmentEvidence evidence;
    private final int rows;

    /** An interval inside its surroundings, and the log evidence that cutting it out gains. */
    private record Interval(int before, int from, int to, int after, double gain) {}

    /** A cut of the rows from {@code before} to {@code after}, and the log evidence that it gains. */
    private record Place(int before, int position, int after, double gain) {}

    private Scan(SegmentEvidence evidence, int rows) {
        this.evidence = evidence;
        this.rows = rows;
    }

    /** At most so many positions, the most promising first. */
    static List<Integer> places(Segments segments, int most, Workers workers) {
        Scan scan = new Scan(segments.screening(), segments.rows());
        Place[][] found = new Place[31 - Integer.numberOfLeadingZeros(scan.rows)][];
        workers.forEach(found.length, scale -> found[scale] = scan.atLength(1 << scale, 2 * most));
        Set<Integer> seen = new HashSet<>();
        Scan judge = new Scan(segments.newEvidence(), segments.rows());
        return Arrays.stream(found)
                .flatMap(Arrays::stream)
                .sorted(BEST_FIRST)
                .filter(place -> seen.add(place.position))
                .limit(SHORTLIST * most)
                .map(place -> judge.place(place.before, place.position, place.after))
                .sorted(BEST_FIRST)
                .limit(most)
                .map(Place::position)
                .toList();
    }

    private Place[] atLength(int length, int most) {
        int flank = Math.max(LEAST_FLANK, 2 * length);
        List<Interval> intervals = new ArrayList<>();
        for (int start = 1; start + length < rows; start += 2 * flank) {
            intervals.add(bestFrom(start, Math.min(start + 2 * flank, rows - length), length, flank));
        }
        intervals.sort(Comparator.comparingDouble(interval -> -interval.gain));
        List<Place> places = new ArrayList<>();
        for (Interval interval : intervals.subList(0, Math.min(most, intervals.size()))) {
            int from = interval.from;
            int to = interval.to;
            for (int pass = 0; pass < 2; pass++) {
                from = bestCut(interval.before, to, from);
                to = bestCut(from, interval.after, to);
            }
            places.add(place(interval.before, from, to));
            places.add(place(from, to, interval.after));
        }
        return places.toArray(new Place[0]);
    }

    private Interval bestFrom(int start, int end, int length, int flank) {
        int before = Math.max(0, start - flank);
        int after = Math.min(rows, end + length + flank);
        int best = start;
        double top = Double.NEGATIVE_INFINITY;
        for (int from = start; from < end; from += Math.max(1, length / 2)) {
            double value = cut(before, from, from + length) + evidence.logEvidence(from + length, after);
            if (value > top) {
                top = value;
                best = from;
            }
        }
        return new Interval(before, best, best + length, after, top - evidence.logEvidence(before, after));
    }

    /** The best place to cut a segment in two, by ever closer probes around the best so far. */
    private int bestCut(int from, int to, int guess) {
        int best = guess;
        double top = cut(from, best, to);
        for (int step = to - from; step > 1; ) {
            step = (2 * step + PROBES - 1) / PROBES;
            int centre = best;
            for (int probe = -PROBES; probe <= PROBES; probe++) {
                int position = centre + probe * step;
                double value = position > from && position < to ? cut(from, position, to) : top;
                if (value > top) {
                    top = value;
                    best = position;
                }
            }
        }
        return best;
    }

    private double cut(int from, int position, int to) {
        return evidence.logEvidence(from, position) + evidence.logEvidence(position, to);
    }

    private Place place(int from, int position, int to) {
        return new Place(from, position, to, cut(from, position, to) - evidence.logEvidence(from, to));
    }
}
