package io.mcmc.sampling.move;

import io.mcmc.api.Gradient;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Elementary;
import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.geometry.Ellipse;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One transition of the no-U-turn sampler, choosing among the trajectory's points by their weights (Hoffman and Gelman
 * 2014; Betancourt 2017, appendix A). Momenta and forces are in an ellipse's standard coordinates.
 */
final class Trajectory {
    static final int DEEPEST = 10;
    private static final double DIVERGENCE = 1000;

    private final Gradient density;
    private final RandomGenerator random;
    private final int dimension;
    private final double[] gradient;
    private final Edge[] edges;
    private final Span whole;
    private final @Nullable Span[] spare = new Span[DEEPEST + 1];
    private Ellipse shape;
    private double startEnergy;
    private double acceptanceSum;
    private int leapfrogs;
    private boolean diverged;

    Trajectory(Gradient density, Ellipse shape, RandomGenerator random) {
        this.density = density;
        this.shape = shape;
        this.random = random;
        dimension = shape.dimension();
        gradient = new double[dimension];
        edges = new Edge[] {new Edge(), new Edge()};
        whole = new Span();
    }

    /** Evaluates the point from which the next transition starts. */
    void startAt(double[] point, Ellipse newShape) {
        shape = newShape;
        System.arraycopy(point, 0, whole.chosen.point, 0, dimension);
        whole.chosen.evaluate();
    }

    void advance(double stepSize) {
        for (int i = 0; i < dimension; i++) {
            edges[0].momentum[i] = random.nextGaussian();
        }
        System.arraycopy(edges[0].momentum, 0, edges[1].momentum, 0, dimension);
        edges[0].place.copy(whole.chosen);
        edges[1].place.copy(whole.chosen);
        startEnergy = edges[0].energy();
        whole.begin(edges[0], 0);
        acceptanceSum = 0;
        leapfrogs = 0;
        diverged = false;
        int facing = 0;
        for (int depth = 0; depth < DEEPEST; depth++) {
            int side = random.nextBoolean() ? 1 : 0;
            if (side != facing) {
                whole.turnAround();
                facing = side;
            }
            Span added = spare(DEEPEST);
            if (!grow(depth, added, edges[side], side == 0 ? stepSize : -stepSize) || !whole.join(added, true)) {
                return;
            }
        }
    }

    double[] point() {
        return whole.chosen.point;
    }

    double[] force() {
        return whole.chosen.force;
    }

    double acceptance() {
        return acceptanceSum / leapfrogs;
    }

    int leapfrogs() {
        return leapfrogs;
    }

    boolean diverged() {
        return diverged;
    }

    private Span spare(int depth) {
        Span span = spare[depth];
        if (span == null) {
            span = new Span();
            spare[depth] = span;
        }
        return span;
    }

    /** Fills a span with 2^depth further steps; false if it turned back on itself or broke down. */
    private boolean grow(int depth, Span span, Edge edge, double step) {
        if (depth > 0) {
            Span second = spare(depth);
            return grow(depth - 1, span, edge, step) && grow(depth - 1, second, edge, step) && span.join(second, false);
        }
        edge.leapfrog(step);
        leapfrogs++;
        double logWeight = startEnergy - edge.energy();
        if (!(logWeight > -DIVERGENCE)) {
            // Stepping out of the support is an ordinary rejection, not a failure of the integrator.
            diverged = edge.place.logDensity > Double.NEGATIVE_INFINITY;
            return false;
        }
        acceptanceSum += logWeight > 0 ? 1 : Elementary.exp(logWeight);
        span.begin(edge, logWeight);
        return true;
    }

    private final class Place {
        final double[] point = new double[dimension];
        final double[] force = new double[dimension];
        double logDensity;

        void evaluate() {
            logDensity = Densities.at(density, point, gradient);
            shape.standardiseGradient(gradient, force);
        }

        void copy(Place other) {
            System.arraycopy(other.point, 0, point, 0, dimension);
            System.arraycopy(other.force, 0, force, 0, dimension);
            logDensity = other.logDensity;
        }
    }

    private final class Edge {
        final Place place = new Place();
        final double[] momentum = new double[dimension];

        void leapfrog(double step) {
            Kernels.axpy(step / 2, place.force, momentum, 0, dimension);
            shape.addStep(step, momentum, place.point);
            place.evaluate();
            Kernels.axpy(step / 2, place.force, momentum, 0, dimension);
        }

        double energy() {
            return Matrices.dot(momentum, momentum) / 2 - place.logDensity;
        }
    }

    /** A stretch of trajectory: the momenta at its two ends, their sum over it, and the point chosen from it. */
    private final class Span {
        double[] first = new double[dimension];
        double[] last = new double[dimension];
        final double[] sum = new double[dimension];
        Place chosen = new Place();
        double logWeight;

        void begin(Edge edge, double edgeLogWeight) {
            System.arraycopy(edge.momentum, 0, first, 0, dimension);
            System.arraycopy(edge.momentum, 0, last, 0, dimension);
            System.arraycopy(edge.momentum, 0, sum, 0, dimension);
            chosen.copy(edge.place);
            logWeight = edgeLogWeight;
        }

        void turnAround() {
            double[] was = first;
            first = last;
            last = was;
        }

        /** Appends a span, whose arrays it may take; false if the two together have turned back. */
        boolean join(Span next, boolean favourNext) {
            double odds = Elementary.exp(next.logWeight - logWeight);
            if (random.nextDouble() * (favourNext ? 1 : 1 + odds) < odds || Double.isInfinite(odds)) {
                Place was = chosen;
                chosen = next.chosen;
                next.chosen = was;
            }
            logWeight = odds > 1 ? next.logWeight + Elementary.log(1 + 1 / odds) : logWeight + Elementary.log(1 + odds);
            boolean onward = isOnward(sum, next.sum, first, next.last)
                    && isOnward(sum, next.first, first, next.first)
                    && isOnward(last, next.sum, last, next.last);
            Kernels.axpy(1, next.sum, sum, 0, dimension);
            double[] was = last;
            last = next.last;
            next.last = was;
            return onward;
        }
    }

    /** Whether both ends still move along the sum of two parts. */
    private static boolean isOnward(double[] part, double[] rest, double[] from, double[] to) {
        double atStart = 0;
        double atEnd = 0;
        for (int i = 0; i < part.length; i++) {
            double total = part[i] + rest[i];
            atStart += total * from[i];
            atEnd += total * to[i];
        }
        return atStart > 0 && atEnd > 0;
    }
}
