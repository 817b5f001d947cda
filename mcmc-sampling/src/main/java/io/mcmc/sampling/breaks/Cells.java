package io.mcmc.sampling.breaks;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;

/** Runs of positions, each stood for by its middle. The first cell is the series' start alone, and the last its end. */
final class Cells {
    private final int[] edges;
    private final int[] middles;

    private Cells(BitSet starts) {
        edges = new int[starts.cardinality()];
        for (int i = 0, at = -1; i < edges.length; i++) {
            at = starts.nextSetBit(at + 1);
            edges[i] = at;
        }
        middles = new int[edges.length - 1];
        for (int cell = 0; cell < middles.length; cell++) {
            middles[cell] = edges[cell] + width(cell) / 2;
        }
    }

    /** About so many cells of equal width; a cell for each position if there are no more rows than that. */
    static Cells even(int rows, int count) {
        BitSet starts = new BitSet();
        for (int i = 0; i < count; i++) {
            starts.set((int) ((long) i * rows / count));
        }
        starts.set(1);
        starts.set(rows, rows + 2);
        return new Cells(starts);
    }

    private BitSet starts() {
        BitSet starts = new BitSet();
        for (int edge : edges) {
            starts.set(edge);
        }
        return starts;
    }

    /** These cells, with each given position in one of its own. */
    Cells isolating(Collection<Integer> positions) {
        BitSet starts = starts();
        for (int position : positions) {
            starts.set(position, position + 2);
        }
        return new Cells(starts);
    }

    /** These cells, with the given ones in thirds, so that each middle remains one. */
    Cells splitting(Collection<Integer> cells) {
        BitSet starts = starts();
        for (int cell : cells) {
            int third = (width(cell) + 1) / 3;
            starts.set(edges[cell] + third);
            starts.set(edges[cell + 1] - third);
        }
        return new Cells(starts);
    }

    int count() {
        return middles.length;
    }

    int start(int cell) {
        return edges[cell];
    }

    int width(int cell) {
        return edges[cell + 1] - edges[cell];
    }

    int middle(int cell) {
        return middles[cell];
    }

    int containing(int position) {
        if (areSingle()) {
            return position;
        }
        int found = Arrays.binarySearch(edges, position);
        return found >= 0 ? found : -found - 2;
    }

    /** Whether every position has a cell of its own. */
    boolean areSingle() {
        return edges[count()] == count();
    }
}
