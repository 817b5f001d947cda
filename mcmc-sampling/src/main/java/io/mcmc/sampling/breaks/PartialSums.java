package io.mcmc.sampling.breaks;

import io.mcmc.math.simd.Elementary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * For a break at any position, the sum over the breaks on one side of it. The recursion has that sum only at the cells'
 * middles. Here it is carried to the other positions by the true evidence of the regime that ends there, from the
 * likeliest place of the neighbouring break. It serves one thread.
 */
final class PartialSums {
    /** Two regimes that predict the rows about a cell within this, in logs, share one set of evidences. */
    private static final double ALIKE = 0.5;

    private final Recursion recursion;
    private final SegmentTable table;
    private final Cells cells;

    /** -1 for the breaks before a position, and 1 for those after it. */
    private final int side;

    /** By break, counted from 1, and cell: the log sum at its middle, and the cell of the largest term. */
    private final double[][] sums;

    private final int[][] likeliest;
    private final double[][][] byPosition;
    private final List<List<Profile>> profiles = new ArrayList<>();

    /** The log evidence between a far cell and each position of a cell, less that to its middle. */
    private record Profile(int far, double[] changes) {}

    static PartialSums before(Recursion recursion, SegmentTable table) {
        return new PartialSums(recursion, table, -1);
    }

    static PartialSums after(Recursion recursion, SegmentTable table) {
        return new PartialSums(recursion, table, 1);
    }

    private PartialSums(Recursion recursion, SegmentTable table, int side) {
        this.recursion = recursion;
        this.table = table;
        this.side = side;
        cells = table.cells();
        int breaks = recursion.prior().breaks();
        sums = new double[breaks + 2][cells.count()];
        likeliest = new int[breaks + 2][cells.count()];
        byPosition = new double[breaks + 2][cells.count()][];
        for (double[] each : sums) {
            Arrays.fill(each, Double.NEGATIVE_INFINITY);
        }
        int outermost = side < 0 ? 0 : breaks + 1;
        sums[outermost][side < 0 ? 0 : cells.count() - 1] = 0;
        double[] logWidths = new double[cells.count()];
        Arrays.setAll(logWidths, cell -> Elementary.log(cells.width(cell)));
        for (int j = outermost - side; j >= 1 && j <= breaks; j -= side) {
            for (int cell = 1; cell < cells.count() - 1; cell++) {
                sum(j, cell, logWidths);
            }
        }
        for (int cell = 0; cell < cells.count(); cell++) {
            profiles.add(new ArrayList<>());
        }
    }

    private void sum(int j, int cell, double[] logWidths) {
        double top = Double.NEGATIVE_INFINITY;
        double sum = 0;
        for (int far = cell + side; far >= 0 && far < cells.count(); far += side) {
            if (sums[j + side][far] > Double.NEGATIVE_INFINITY) {
                double term = sums[j + side][far]
                        + logWidths[far]
                        + recursion.logTerm(Math.min(far, cell), Math.max(far, cell));
                if (term > top) {
                    sum = 1 + sum * Math.exp(top - term);
                    top = term;
                    likeliest[j][cell] = far;
                } else if (term > top - Recursion.NEGLIGIBLE) {
                    sum += Elementary.exp(term - top);
                }
            }
        }
        sums[j][cell] = top + Math.log(sum);
    }

    /** The log sum that the recursion takes for every position of a cell. */
    double atMiddle(int j, int cell) {
        return sums[j][cell];
    }

    /** The log sum for break j at a position in a cell. */
    double at(int j, int cell, int position) {
        if (cells.width(cell) == 1) {
            return sums[j][cell];
        }
        if (byPosition[j][cell] == null) {
            double[] values = new double[cells.width(cell)];
            Arrays.fill(values, Double.NEGATIVE_INFINITY);
            // A step inside the cell can make the neighbouring break's likeliest place differ on its two sides.
            carry(j, cell, cell, values);
            carry(j, cell + side, cell, values);
            byPosition[j][cell] = values;
        }
        return byPosition[j][cell][position - cells.start(cell)];
    }

    /** Raises a cell's values to the sums that follow from the middle of a source cell. */
    private void carry(int j, int source, int cell, double[] values) {
        if (sums[j][source] == Double.NEGATIVE_INFINITY) {
            return;
        }
        int far = likeliest[j][source];
        double level =
                sums[j][source] - recursion.logTerm(Math.min(far, source), Math.max(far, source)) + evidence(far, cell);
        double[] changes = profile(far, cell);
        for (int i = 0; i < values.length; i++) {
            int position = cells.start(cell) + i;
            double logLength =
                    recursion.logPrior(Math.min(position, cells.middle(far)), Math.max(position, cells.middle(far)));
            values[i] = Math.max(values[i], level + changes[i] + logLength);
        }
    }

    private double evidence(int far, int cell) {
        return table.endingAt(Math.max(far, cell))[Math.min(far, cell)];
    }

    private double[] profile(int far, int cell) {
        for (Profile known : profiles.get(cell)) {
            if (known.far == far || (alike(far, known.far, cell, cell - 1) && alike(far, known.far, cell, cell + 1))) {
                return known.changes;
            }
        }
        double[] changes = new double[cells.width(cell)];
        for (int i = 0; i < changes.length; i++) {
            int position = cells.start(cell) + i;
            changes[i] = table.logEvidence(Math.min(position, cells.middle(far)), Math.max(position, cells.middle(far)))
                    - evidence(far, cell);
        }
        profiles.get(cell).add(new Profile(far, changes));
        return changes;
    }

    private boolean alike(int far, int other, int cell, int next) {
        return far != next
                && other != next
                && Math.abs(evidence(far, cell) - evidence(far, next) - evidence(other, cell) + evidence(other, next))
                        < ALIKE;
    }
}
