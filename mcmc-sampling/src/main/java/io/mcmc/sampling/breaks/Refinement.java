package io.mcmc.sampling.breaks;

import io.mcmc.api.Workers;
import io.mcmc.math.sample.Sorted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** Chooses a long series' cells: coarse at first, and finer wherever a break may lie. */
final class Refinement {
    private static final int MOST_CELLS = 5000;
    private static final int CHECKS = 3;
    private static final int MOST_AUDITS = 6;

    /** An audit that changes the log evidence by less has left the other breaks much where they were. */
    private static final double SETTLED = 0.1;

    private static final int MOST_OUTLYING_BREAKS = 32;

    /** By how much a path's log weight must pass the median for its cells to be thought too coarse. */
    private static final double OUTLYING = 2.5;

    private final BreakPrior prior;
    private final double[] logLengths;
    private final Workers workers;
    private final int budget;
    private int allowance;
    private SegmentTable table;
    private Recursion recursion;

    private Refinement(Segments segments, BreakPrior prior, List<Integer> places, Workers workers) {
        this.prior = prior;
        this.workers = workers;
        logLengths = prior.logLengths();
        budget = segments.affordableRows();
        allowance = budget + 100 * prior.breaks();
        List<Integer> pinned = new ArrayList<>(places);
        pinned.add(prior.minLength());
        pinned.add(prior.rows() - prior.minLength());
        Cells cells = Cells.even(prior.rows(), Math.max(budget / 6, 3 * prior.breaks() + 3))
                .isolating(pinned);
        table = SegmentTable.of(segments, cells, prior.breaks() > 1, workers);
        recursion = new Recursion(prior, logLengths, table);
    }

    /** How many places of a {@link Scan} are worth a cell each. */
    static int placeCount(Segments segments, int breaks) {
        return segments.affordableRows() / 24 + 3 * breaks;
    }

    static Recursion of(
            Segments segments,
            BreakPrior prior,
            List<Integer> places,
            ShortRegimes net,
            RandomGenerator random,
            Workers workers) {
        Refinement refinement = new Refinement(segments, prior, places, workers);
        refinement.splitHeavyCells();
        boolean moved = prior.breaks() > 0;
        for (int audit = 0; audit < MOST_AUDITS && moved; audit++) {
            moved = refinement.audit(segments, net);
        }
        for (int check = 0; check < CHECKS && refinement.use(refinement.isolatingOutliers(random)); check++) {
            refinement.splitHeavyCells();
        }
        return refinement.recursion;
    }

    /** Gives cells to what an {@link Audit} finds, and tells whether that calls for another. */
    private boolean audit(Segments segments, ShortRegimes net) {
        if (table.cells().areSingle()) {
            return false;
        }
        Audit audit = new Audit(segments, net, recursion, table);
        int most = placeCount(segments, prior.breaks());
        List<Integer> peaks = audit.peaks().stream().limit(most).toList();
        List<Integer> positions =
                new ArrayList<>(audit.missed().stream().limit(4L * most).toList());
        positions.addAll(peaks);
        double before = recursion.logTotal();
        Cells finer = table.cells().isolating(positions);
        if (finer.count() == table.cells().count()) {
            return false;
        }
        // Missed mass outranks the budget, which grows to leave room for splitting the cells beside it.
        allowance += 2 * (finer.count() - table.cells().count());
        if (!use(finer)) {
            return false;
        }
        splitHeavyCells();
        return !peaks.isEmpty() || Math.abs(recursion.logTotal() - before) > SETTLED;
    }

    /** Goes on with the cells if they are finer and not too many. */
    private boolean use(Cells cells) {
        if (cells.count() == table.cells().count() || cells.count() > Math.min(MOST_CELLS, allowance)) {
            return false;
        }
        table = table.over(cells, workers);
        recursion = new Recursion(prior, logLengths, table);
        return true;
    }

    private void splitHeavyCells() {
        boolean finer = true;
        while (finer) {
            finer = use(table.cells().splitting(heavyCells()));
        }
    }

    /** A cell's middle may miss a peak at its edge, so it is credited with the density of either neighbour. */
    private List<Integer> heavyCells() {
        Cells cells = table.cells();
        double[] densities = new double[cells.count()];
        for (double[] probabilities : recursion.probabilities()) {
            for (int cell = 0; cell < densities.length; cell++) {
                densities[cell] += probabilities[cell] / cells.width(cell);
            }
        }
        // The recursion costs the breaks times the square of the cells, so many breaks get fewer cells each.
        double heavy = Math.min(0.5, Math.max(0.02, 25.0 / budget) * Math.max(1, prior.breaks() / 6.0));
        List<Integer> chosen = new ArrayList<>();
        for (int cell = 1; cell < densities.length - 1; cell++) {
            double density = Math.max(densities[cell], Math.max(densities[cell - 1], densities[cell + 1]));
            if (density * cells.width(cell) > heavy) {
                chosen.add(cell);
            }
        }
        return chosen;
    }

    /** Tries the proposal, and gives a cell to each break of the paths that it most underrates. */
    private Cells isolatingOutliers(RandomGenerator random) {
        List<int[]> paths = new ArrayList<>();
        double[] logWeights = new double[budget];
        for (int i = 0; i < budget; i++) {
            int[] path = recursion.draw(random);
            double logPrior = recursion.logPrior(path);
            if (Double.isFinite(logPrior)) {
                logWeights[paths.size()] = logPrior + table.logEvidence(path) - recursion.logProposal(path);
                paths.add(path);
            }
        }
        Sorted sorted = Sorted.of(Arrays.copyOf(logWeights, paths.size()));
        List<Integer> positions = new ArrayList<>();
        int most = MOST_OUTLYING_BREAKS / Math.max(4, prior.breaks());
        for (int rank = Math.max(0, sorted.size() - most); rank < sorted.size(); rank++) {
            if (sorted.values()[rank] > sorted.quantile(0.5) + OUTLYING) {
                Arrays.stream(paths.get(sorted.positions()[rank])).forEach(positions::add);
            }
        }
        return table.cells().isolating(positions);
    }
}
