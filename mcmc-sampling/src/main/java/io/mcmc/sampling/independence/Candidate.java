package io.mcmc.sampling.independence;

import io.mcmc.api.Bracketed;
import io.mcmc.api.Density;
import io.mcmc.sampling.geometry.Densities;
import java.util.ArrayList;
import java.util.List;

/** A point, and what is known of its log importance weight: bounds, which meet once the density has been evaluated. */
final class Candidate {
    final double[] point;
    private final double logProposal;
    private double lower = Double.NEGATIVE_INFINITY;
    private double upper = Double.POSITIVE_INFINITY;
    private double estimate = Double.NaN;

    Candidate(double[] point, double logProposal) {
        this.point = point;
        this.logProposal = logProposal;
    }

    void bound(Bracketed.Bracket bracket) {
        double[] bounds = new double[3];
        bracket.bound(point, bounds);
        lower = bounds[0] - logProposal;
        estimate = bounds[1] - logProposal;
        upper = bounds[2] - logProposal;
    }

    /** Evaluates the density at those candidates that need it, in one batch. */
    static void settle(Density density, List<Candidate> candidates) {
        List<Candidate> open = new ArrayList<>();
        double[][] points = new double[candidates.size()][];
        for (Candidate candidate : candidates) {
            if (candidate.lower < candidate.upper) {
                // Closing the bounds marks it as taken, should the list hold it twice.
                candidate.lower = candidate.upper;
                points[open.size()] = candidate.point;
                open.add(candidate);
            }
        }
        double[] values = new double[open.size()];
        Densities.at(density, points, values.length, values);
        for (int i = 0; i < values.length; i++) {
            Candidate candidate = open.get(i);
            candidate.lower = values[i] - candidate.logProposal;
            candidate.upper = candidate.lower;
            if (Double.isNaN(candidate.estimate)) {
                candidate.estimate = candidate.lower;
            }
        }
    }

    /** The first estimate of the log weight, which does not depend on whether the density was later evaluated. */
    double estimate() {
        return estimate;
    }

    /** Whether this log weight is surely above the other's plus a threshold. */
    boolean surelyBeats(Candidate other, double threshold) {
        return lower - other.upper > threshold;
    }

    /** Whether the bounds leave the comparison of {@link #surelyBeats} open. */
    boolean isInDoubt(Candidate other, double threshold) {
        return !surelyBeats(other, threshold) && upper - other.lower > threshold;
    }
}
