package io.mcmc.models.popdyn.statespace;

import io.mcmc.api.InputException;
import io.mcmc.api.SamplingContext;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.independence.LogWeights;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The modes of a state-space posterior. Annealing from the priors' range finds the first basin, but it loses any mode
 * that is thin or that gains its weight late. So each peak that the independent {@link Climb}s reach gets a basin of
 * its own, unless it is negligible or a proposal already covers it.
 *
 * @param complete false if a peak that may matter is left uncovered
 */
record Survey(Partition partition, boolean complete) {
    /** A peak that would hold a chain for fewer jumps than this is covered. */
    private static final double COVERED_STAY = 20;

    /** Once a peak has had its basin, a stay above this shows that the basin has failed. */
    private static final double LOST_STAY = 500;

    /** A lost peak below this share of the posterior is within the Monte Carlo error of an ordinary run. */
    private static final double LOST_SHARE = 1e-3;

    /** Below this acceptance, the annealed basin may straddle two modes. */
    private static final double POOR_ACCEPTANCE = 0.5;

    /** Below this, it may lie on the ridge beside the edge, whose thin end it cannot reach. A hill gives about 0.8. */
    private static final double RIDGE_ACCEPTANCE = 0.7;

    /** Peaks more than this many sds apart are different. */
    private static final double APART = 3;

    /**
     * @param thorough whether to spend several times the usual effort
     * @throws InputException if no feasible path is found
     */
    static Survey of(StateSpace space, SamplingContext context, boolean thorough) {
        List<Climb.Peak> peaks = Climb.fromLeads(space, context.workers());
        Optional<Basin> annealed = Preparation.fromPriors(space, context, thorough);
        List<Basin> basins = new ArrayList<>(annealed.stream().toList());
        double acceptance = annealed.map(Basin::acceptance).orElse(0.0);
        boolean trusted = space.edge().isPresent()
                ? !thorough && acceptance >= RIDGE_ACCEPTANCE
                : annealed.isPresent() && (acceptance >= POOR_ACCEPTANCE || !hasRivals(peaks));
        List<Basin> covering = new ArrayList<>(trusted ? basins : List.of());
        if (trusted && peaks.stream().allMatch(peak -> covers(covering, peak, COVERED_STAY))) {
            return new Survey(Partition.whole(annealed.get()), true);
        }
        Optional<Partition> known = Optional.empty();
        for (Climb.Peak peak : peaks) {
            if (known.isEmpty() && !covering.isEmpty()) {
                known = Optional.of(Partition.weighed(covering, context.random()));
            }
            if ((known.isEmpty() || share(peak, known.get()) > Partition.NEGLIGIBLE)
                    && !covers(covering, peak, COVERED_STAY)) {
                Optional<Basin> grown = Preparation.fromPeak(peak, known, context, thorough);
                grown.ifPresent(basins::add);
                grown.ifPresent(covering::add);
                known = Optional.empty();
            }
        }
        if (basins.isEmpty()) {
            throw new InputException(space.infeasible());
        }
        Partition partition = Partition.weighed(basins, context.random());
        Partition kept = partition.withoutNegligible();
        return new Survey(
                kept,
                peaks.stream()
                        .allMatch(peak -> share(peak, kept) < LOST_SHARE || covers(kept.basins(), peak, LOST_STAY)));
    }

    /** Whether a peak that matters lies apart from the heaviest. */
    private static boolean hasRivals(List<Climb.Peak> peaks) {
        return peaks.stream()
                .anyMatch(peak -> peak.logMass() - peaks.get(0).logMass() > Math.log(LOST_SHARE)
                        && Matrices.norm(peaks.get(0).shape().standardise(peak.top().point)) > APART);
    }

    private static double share(Climb.Peak peak, Partition partition) {
        return Math.exp(peak.logMass() - LogWeights.total(partition.logMasses()));
    }

    private static boolean covers(List<Basin> basins, Climb.Peak peak, double stay) {
        return basins.stream().anyMatch(basin -> basin.logStay(peak.top()) < Math.log(stay));
    }
}
