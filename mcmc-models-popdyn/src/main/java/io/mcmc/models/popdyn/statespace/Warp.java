package io.mcmc.models.popdyn.statespace;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Sorted;
import java.util.Arrays;

/**
 * A piecewise linear map of each coordinate under which some draws have standard normal margins. It straightens the
 * long one-sided tails of log sds, which ellipses fit badly when there are several.
 */
final class Warp {
    private static final int PIECES = 8;
    private static final double SPACING = 0.6;
    private static final double FIRST = -SPACING * PIECES / 2;

    /** No piece is shorter than this share of the mean, lest tied draws make a spike. */
    private static final double SHORTEST = 0.02;

    private final double[][] knots;
    private final double[][] logSlopes;

    Warp(double[][] draws) {
        double[][] axes = Matrices.transpose(draws);
        knots = new double[axes.length][PIECES + 1];
        logSlopes = new double[axes.length][PIECES];
        for (int axis = 0; axis < axes.length; axis++) {
            Sorted sorted = Sorted.of(axes[axis]);
            double[] at = knots[axis];
            Arrays.setAll(at, k -> sorted.quantile(StandardNormal.cdf(FIRST + SPACING * k)));
            double shortest = SHORTEST * (at[PIECES] - at[0]) / PIECES + 1e-12;
            for (int k = 0; k < PIECES; k++) {
                at[k + 1] = Math.max(at[k + 1], at[k] + shortest);
                logSlopes[axis][k] = Math.log(SPACING / (at[k + 1] - at[k]));
            }
        }
    }

    /** Writes a point's normal scores, and returns the log Jacobian of that map. */
    double toScores(double[] point, double[] scores) {
        double logJacobian = 0;
        for (int axis = 0; axis < point.length; axis++) {
            double[] at = knots[axis];
            int piece = 0;
            for (int k = 1; k < PIECES; k++) {
                piece += point[axis] > at[k] ? 1 : 0;
            }
            scores[axis] = FIRST + SPACING * (piece + (point[axis] - at[piece]) / (at[piece + 1] - at[piece]));
            logJacobian += logSlopes[axis][piece];
        }
        return logJacobian;
    }

    void toPoint(double[] scores, double[] point) {
        for (int axis = 0; axis < point.length; axis++) {
            double[] at = knots[axis];
            double place = (scores[axis] - FIRST) / SPACING;
            int piece = Math.max(0, Math.min(PIECES - 1, (int) place));
            point[axis] = at[piece] + (place - piece) * (at[piece + 1] - at[piece]);
        }
    }
}
