package io.mcmc.sampling.breaks;

import io.mcmc.api.Workers;
import java.util.Arrays;

/** The log evidence of the segments between the middles of cells. */
final class SegmentTable {
    /** The work is always split in this many, since an evidence may depend on what it was asked before. */
    private static final int LANES = 4;

    private final Cells cells;
    private final SegmentEvidence[] lanes;
    private final boolean inner;
    private final double[][] byEnd;

    private SegmentTable(Cells cells, SegmentEvidence[] lanes, boolean inner) {
        this.cells = cells;
        this.lanes = lanes;
        this.inner = inner;
        byEnd = new double[cells.count()][];
    }

    /** Tabulates segments that touch an end of the series, and if {@code inner} the others, which two breaks need. */
    static SegmentTable of(Segments segments, Cells cells, boolean inner, Workers workers) {
        SegmentEvidence[] lanes = new SegmentEvidence[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            lanes[lane] = segments.newEvidence();
        }
        SegmentTable table = new SegmentTable(cells, lanes, inner);
        int[] unknown = new int[cells.count()];
        Arrays.fill(unknown, -1);
        table.fill(table, unknown, workers);
        return table;
    }

    /** The table for other cells, which takes over this one's evidences and whatever entries it can. */
    SegmentTable over(Cells finer, Workers workers) {
        int[] former = new int[finer.count()];
        for (int cell = 0; cell < former.length; cell++) {
            int old = cells.containing(finer.middle(cell));
            former[cell] = cells.middle(old) == finer.middle(cell) ? old : -1;
        }
        SegmentTable table = new SegmentTable(finer, lanes, inner);
        table.fill(this, former, workers);
        return table;
    }

    private void fill(SegmentTable known, int[] former, Workers workers) {
        int last = cells.count() - 1;
        workers.forEach(LANES, lane -> {
            for (int end = 1; end <= last; end++) {
                if (lane(cells.middle(end)) == lane) {
                    byEnd[end] = row(end, lanes[lane], known, former);
                }
            }
        });
    }

    /** Later ends have more segments, so their lanes are narrower. */
    private int lane(int end) {
        double share = end / (cells.middle(cells.count() - 1) + 1.0);
        return (int) (LANES * share * share);
    }

    private double[] row(int end, SegmentEvidence evidence, SegmentTable known, int[] former) {
        double[] row = new double[inner || end == cells.count() - 1 ? end + 1 : 1];
        for (int start = 0; start < Math.min(end, row.length); start++) {
            row[start] = former[start] >= 0 && former[end] >= 0
                    ? known.byEnd[former[end]][former[start]]
                    : evidence.logEvidence(cells.middle(start), cells.middle(end));
        }
        if (inner && cells.width(end) > 1) {
            int from = cells.start(end);
            int middle = cells.middle(end);
            int to = from + cells.width(end);
            row[end] = Math.min(
                    0,
                    evidence.logEvidence(from, middle)
                            + evidence.logEvidence(middle, to)
                            - evidence.logEvidence(from, to));
        }
        return row;
    }

    Cells cells() {
        return cells;
    }

    /** The entries by starting cell. That of the ending cell itself guesses what one more regime inside it costs. */
    double[] endingAt(int cell) {
        return byEnd[cell];
    }

    /** The log evidence of a path's regimes. It is for one thread, while the cells are being chosen. */
    double logEvidence(int[] path) {
        double sum = 0;
        for (int j = 1; j < path.length; j++) {
            sum += logEvidence(path[j - 1], path[j]);
        }
        return sum;
    }

    /** The log evidence between any two positions, likewise for one thread. */
    double logEvidence(int from, int to) {
        return lanes[lane(to)].logEvidence(from, to);
    }
}
