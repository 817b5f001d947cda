package io.mcmc.models.regression.measured;

import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;

/**
 * The classical estimate, which minimises the check loss, by a primal-dual interior-point method. The dual maximises
 * y'a over 0 ≤ a ≤ 1 with Q'a = (1 - τ) Q'1, and each residual is split into the parts above and below the fit.
 */
final class QuantileEstimate {
    private static final int MOST_STEPS = 100;

    /** The duality gap at which to stop, for each row of a response whose spread is about 1. */
    private static final double GAP = 1e-12;

    /** The share of the way to a bound that a step may go. */
    private static final double STEP_SHARE = 0.99;

    private final ColumnSpace space;
    private final double tau;
    private final double[] estimate;
    private final double[] dual;
    private final double[] slack;
    private final double[] above;
    private final double[] below;

    private QuantileEstimate(ColumnSpace space, double[] y, double tau) {
        this.space = space;
        this.tau = tau;
        estimate = new double[space.rank()];
        dual = new double[y.length];
        slack = new double[y.length];
        Arrays.fill(dual, 1 - tau);
        Arrays.fill(slack, tau);
        above = Arrays.stream(y).map(value -> Math.max(value, 0) + 1).toArray();
        below = Matrices.plus(above, -1, y);
    }

    /** For a response whose spread is about 1. */
    static QuantileEstimate of(ColumnSpace space, double[] y, double tau) {
        QuantileEstimate path = new QuantileEstimate(space, y, tau);
        double length = 0.5;
        for (int step = 0; step < MOST_STEPS && path.gap() > GAP; step++) {
            // After a short step the point is off the central path, and the next aims nearer to it.
            length = path.step(Math.max(0.05, Math.pow(1 - length, 2) / 2) * path.gap() / 2);
        }
        return path;
    }

    double[] coordinates() {
        return estimate;
    }

    /** The loss's slope in each residual. At the rows that the fit passes through, it is such that Q' times them is 0. */
    double[] slopes() {
        return Arrays.stream(dual).map(share -> share - (1 - tau)).toArray();
    }

    private double gap() {
        return (Matrices.dot(dual, below) + Matrices.dot(slack, above)) / dual.length;
    }

    /** Takes a Newton step towards the point where each complementary product is the target, and returns its length. */
    private double step(double target) {
        int rows = dual.length;
        double[] weights = new double[rows];
        double[] pulls = new double[rows];
        for (int i = 0; i < rows; i++) {
            weights[i] = 1 / (above[i] / slack[i] + below[i] / dual[i]);
            pulls[i] = weights[i] * (above[i] - below[i] + target / dual[i] - target / slack[i]);
        }
        LowerTriangle root = space.weightedRoot(weights);
        double[] move = space.solve(root, pulls);
        double[] fitted = space.values(move);
        double[] toDual = new double[rows];
        double[] toAbove = new double[rows];
        double[] toBelow = new double[rows];
        double dualRate = STEP_SHARE;
        double primalRate = STEP_SHARE;
        for (int i = 0; i < rows; i++) {
            toDual[i] = pulls[i] - weights[i] * fitted[i];
            toAbove[i] = (target + above[i] * toDual[i]) / slack[i] - above[i];
            toBelow[i] = (target - below[i] * toDual[i]) / dual[i] - below[i];
            dualRate = Math.max(dualRate, Math.max(-toDual[i] / dual[i], toDual[i] / slack[i]));
            primalRate = Math.max(primalRate, Math.max(-toAbove[i] / above[i], -toBelow[i] / below[i]));
        }
        Kernels.axpy(STEP_SHARE / dualRate, toDual, dual, 0, rows);
        Kernels.axpy(-STEP_SHARE / dualRate, toDual, slack, 0, rows);
        Kernels.axpy(STEP_SHARE / primalRate, toAbove, above, 0, rows);
        Kernels.axpy(STEP_SHARE / primalRate, toBelow, below, 0, rows);
        Kernels.axpy(STEP_SHARE / primalRate, move, estimate, 0, estimate.length);
        return STEP_SHARE / Math.max(dualRate, primalRate);
    }
}
