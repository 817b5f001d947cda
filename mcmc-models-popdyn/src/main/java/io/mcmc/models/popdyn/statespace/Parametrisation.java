package io.mcmc.models.popdyn.statespace;

import io.mcmc.math.simd.Elementary;
import io.mcmc.models.popdyn.common.Unknown;
import java.util.Optional;

/**
 * The map from unbounded coordinates to the unknowns. Each has its own coordinate, unless one is measured from the
 * {@link StateSpace.Edge}, as {@code edge (1 + exp(coordinate))}. That turns the thin, curved ridge beside the edge into
 * a broad hill.
 */
final class Parametrisation {
    private final Unknown[] unknowns;
    private final Optional<StateSpace.Edge> edge;
    private final int edgeAt;

    private Parametrisation(StateSpace space, Optional<StateSpace.Edge> edge) {
        unknowns = space.unknowns().toArray(Unknown[]::new);
        this.edge = edge;
        edgeAt = edge.isPresent() ? edge.get().position() : -1;
    }

    static Parametrisation plain(StateSpace space) {
        return new Parametrisation(space, Optional.empty());
    }

    /** Plain if the model has no edge. */
    static Parametrisation fromEdge(StateSpace space) {
        return new Parametrisation(space, space.edge());
    }

    /** Writes the values at a point, and returns the priors' log density over the coordinates. */
    double toValues(double[] point, double[] values) {
        double logPrior = 0;
        for (int i = 0; i < unknowns.length; i++) {
            if (i != edgeAt) {
                values[i] = unknowns[i].value(point[i]);
                logPrior += unknowns[i].logPriorOfCoordinate(point[i], values[i]);
            }
        }
        if (edgeAt < 0 || !Double.isFinite(logPrior)) {
            return logPrior;
        }
        double least = edge.orElseThrow().least(values);
        double excess = least * Elementary.exp(point[edgeAt]);
        values[edgeAt] = least + excess;
        return logPrior + logPriorOfExcess(values[edgeAt], excess);
    }

    /** The inverse of {@link #toValues}, with the same result; that is not finite if no point has these values. */
    double toPoint(double[] values, double[] point) {
        double logPrior = 0;
        for (int i = 0; i < unknowns.length; i++) {
            if (i == edgeAt) {
                double least = edge.orElseThrow().least(values);
                point[i] = Elementary.log((values[i] - least) / least);
                logPrior += logPriorOfExcess(values[i], values[i] - least);
            } else {
                point[i] = unknowns[i].coordinate(values[i]);
                logPrior += unknowns[i].logPriorOfCoordinate(point[i], values[i]);
            }
        }
        return logPrior;
    }

    private double logPriorOfExcess(double value, double excess) {
        Unknown unknown = unknowns[edgeAt];
        return excess > 0 && unknown.prior().support().contains(value)
                ? unknown.logPrior(value) + Elementary.log(excess)
                : Double.NEGATIVE_INFINITY;
    }
}
