package io.mcmc.models.popdyn.statespace;

import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.RunningMoments;
import io.mcmc.sampling.independence.Mixture;
import io.mcmc.sampling.independence.MixtureFit;
import java.util.random.RandomGenerator;

/**
 * The proposal for the unknowns: a mixture fitted to warped draws, and now and then a wider one that reaches plateaus
 * and thin tails.
 */
final class Jumps {
    private static final double WIDE_SHARE = 0.06;

    private final Warp warp;
    private final Mixture close;
    private final Mixture wide;
    private final Ellipse shape;

    /** Fits at most so many ellipses. If the draws do not span the space, a round one in the warp's scores serves. */
    Jumps(double[][] draws, int parts, Mixture wide, RandomGenerator random) {
        this.wide = wide;
        int dimension = draws[0].length;
        warp = new Warp(draws);
        double[][] scores = new double[draws.length][dimension];
        RunningMoments moments = new RunningMoments(dimension, true);
        for (int i = 0; i < draws.length; i++) {
            warp.toScores(draws[i], scores[i]);
            moments.add(draws[i], 1);
        }
        close = MixtureFit.toDraws(scores, parts, random)
                .orElseGet(() -> Mixture.of(Ellipse.unit(new double[dimension])));
        shape = moments.ellipse(1e-6 * draws.length).orElseGet(() -> wide.pick(random));
    }

    /** The draws' mean and covariance. */
    Ellipse shape() {
        return shape;
    }

    void draw(RandomGenerator random, double[] point) {
        if (random.nextDouble() < WIDE_SHARE) {
            System.arraycopy(wide.draw(random), 0, point, 0, point.length);
        } else {
            warp.toPoint(close.draw(random), point);
        }
    }

    double logDensity(double[] point) {
        double[] scores = new double[point.length];
        double ofClose = warp.toScores(point, scores) + close.logDensity(scores);
        double ofWide = wide.logDensity(point);
        double larger = Math.max(ofClose, ofWide);
        return larger
                + Math.log((1 - WIDE_SHARE) * Math.exp(ofClose - larger) + WIDE_SHARE * Math.exp(ofWide - larger));
    }
}
