package io.mcmc.models.latent.align;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Moments;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** What {@link Orthogonal#simplify} decides so narrowly that Monte Carlo error might decide it otherwise. */
final class Ties {
    /** In posterior sds. That is ten Monte Carlo errors of a fit with 400 effective draws, and three of a short pilot. */
    private static final double NARROW = 0.5;

    /** In radians. A varimax angle that could be anything has an sd of 0.45. */
    private static final double LOOSE_ANGLE = 0.4;

    /** How many times their own Monte Carlo error the loadings may take from that of the varimax angle. */
    private static final double MOST_INFLATION = 4;

    /** A draw of a factor whose cosine with the mean is less lies nearly across it. */
    private static final double ACROSS = 0.3;

    /** The shares of such draws at which they begin to matter, and at which the mean cannot be relied on. */
    private static final double FEW_ACROSS = 0.02;

    private static final double MANY_ACROSS = 0.08;

    private final double[][] mean;
    private final double[][][] draws;

    /** Takes the simplified mean, and some draws aligned to it. Each has a row for each factor. */
    Ties(double[][] mean, double[][][] draws) {
        this.mean = mean;
        this.draws = draws;
    }

    boolean inSignOrOrder() {
        return IntStream.range(0, mean.length)
                .anyMatch(k -> isNarrow(factors -> Orthogonal.cubes(factors[k]))
                        || (k > 0 && isNarrow(factors -> squares(factors[k - 1]) - squares(factors[k]))));
    }

    /** From 0, where the varimax rotation is firm, to 1. It has no step, which chance could again decide. */
    double inRotation() {
        double looseness = 0;
        for (int k = 0; k < mean.length; k++) {
            for (int l = 0; l < k; l++) {
                double[] angles = new double[draws.length];
                double scatter = 0;
                for (int d = 0; d < draws.length; d++) {
                    angles[d] = Orthogonal.varimaxAngle(draws[d][k], draws[d][l]);
                    scatter += squares(Matrices.plus(draws[d][k], -1, mean[k]))
                            + squares(Matrices.plus(draws[d][l], -1, mean[l]));
                }
                double most = MOST_INFLATION * Math.sqrt(scatter / (squares(mean[k]) + squares(mean[l])));
                double limit = Math.min(most, LOOSE_ANGLE * Math.sqrt(draws.length)) + 1e-6;
                looseness = Math.max(looseness, Matrices.norm(angles) / limit);
            }
        }
        return Math.max(0, Math.min(1, 2 * looseness - 1));
    }

    /** From 0 to 1, as more draws lie across the mean, so that its Monte Carlo error decides which way they face. */
    double inFacing() {
        double share = 0;
        for (int k = 0; k < mean.length; k++) {
            int across = 0;
            for (double[][] draw : draws) {
                double lengths = Matrices.norm(draw[k]) * Matrices.norm(mean[k]);
                across += Matrices.dot(draw[k], mean[k]) < ACROSS * lengths ? 1 : 0;
            }
            share = Math.max(share, (double) across / draws.length);
        }
        return Math.max(0, Math.min(1, (share - FEW_ACROSS) / (MANY_ACROSS - FEW_ACROSS)));
    }

    private boolean isNarrow(ToDoubleFunction<double[][]> margin) {
        return margin.applyAsDouble(mean)
                < NARROW * Moments.sd(Arrays.stream(draws).mapToDouble(margin).toArray());
    }

    private static double squares(double[] factor) {
        return Matrices.dot(factor, factor);
    }
}
