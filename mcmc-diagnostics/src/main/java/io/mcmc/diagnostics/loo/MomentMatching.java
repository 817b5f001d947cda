package io.mcmc.diagnostics.loo;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Derived;
import io.mcmc.api.Pointwise;
import io.mcmc.api.Workers;
import io.mcmc.diagnostics.draws.DrawRows;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Moves the posterior's draws by affine maps until they suit the posterior without one observation, after the moment
 * matching of Paananen, Piironen, Bürkner and Vehtari (2021). Here the weights are tempered, so that a far move is made
 * in steps, and the maps are learnt from one half of the draws and judged on the other.
 *
 * <p>The moved draws have a density with the posterior's own constant, so the mean of their weights is the reciprocal
 * of the observation's predictive density.
 */
final class MomentMatching {
    /** A step moves the draws by about one sd, and leaving out a gross outlier can move a scale by 30. */
    private static final int MOST_STEPS = 100;

    /** The search ends after so many steps that did not raise the mean log weight, a bound on its aim, by PROGRESS. */
    private static final int PATIENCE = 3;

    private static final double PROGRESS = 0.05;

    /** Draws whose volume has grown by a factor of a million are taken to follow an improper posterior. */
    private static final double ENDLESS = 14;

    private static final int MOST_INFLATIONS = 2;

    /** Effective draws per draw: kept by tempering, enough to stop, and the least that is accepted. */
    private static final double TEMPERED_SHARE = 0.3;

    private static final double AMPLE_SHARE = 0.6;
    private static final double LEAST_SHARE = 0.05;

    /** Weights that widen a coordinate's variance by more have not been matched, as when the posterior is improper. */
    private static final double LARGEST_WIDENING = 2;

    /** Beyond this dimension a whole covariance is too noisy, so only clear changes of single coordinates are made. */
    private static final int LARGEST_DENSE = 20;

    /** In standard errors. */
    private static final double CLEAR = 2.5;

    /** A log weight this far below the largest is as good as none. */
    private static final double NEGLIGIBLE = 100;

    private static final int MOST_COOLINGS = 40;

    private final Pointwise model;
    private final Coordinates posterior;
    private final int width;
    private final int half;
    private final double[][] points;
    private final double[] logDensities;

    MomentMatching(Pointwise model, Coordinates posterior, DrawRows draws, Workers workers) {
        this.model = model;
        this.posterior = posterior;
        width = draws.row(0).length;
        half = draws.size() / 2;
        points = new double[2 * half][posterior.dimension()];
        logDensities = new double[points.length];
        workers.forEach(points.length, s -> {
            posterior.toPoint(Arrays.copyOf(draws.row(s), model.parameters().size()), points[s]);
            logDensities[s] = posterior.logDensity(points[s]);
        });
    }

    /** Better figures for an observation, or those that it has if the moments cannot be matched. */
    LeftOut mend(int observation, LeftOut first) {
        double[][] moved = Arrays.stream(points).map(double[]::clone).toArray(double[][]::new);
        double logJacobian = 0;
        double best = Double.NEGATIVE_INFINITY;
        double[] logWeights = logWeights(observation, moved, 0, logJacobian);
        for (int step = 0, idle = 0; step < MOST_STEPS && idle < PATIENCE; step++) {
            if (!(share(weights(logWeights, 1)) < AMPLE_SHARE)) {
                break;
            }
            logJacobian += match(moved, tempered(logWeights));
            if (logJacobian > ENDLESS) {
                return first.diverged();
            }
            logWeights = logWeights(observation, moved, 0, logJacobian);
            double bound = Moments.mean(logWeights);
            idle = bound > best + PROGRESS ? 0 : idle + 1;
            best = Math.max(best, bound);
        }
        if (!isMatched(moved, weights(logWeights, 1))) {
            return first;
        }
        LeftOut better = judge(observation, moved, logJacobian);
        for (int i = 0; i < MOST_INFLATIONS && (better == null || better.isUnreliable()); i++) {
            logJacobian += inflate(moved);
            better = judge(observation, moved, logJacobian);
        }
        return better == null || better.isUnreliable() ? first : first.mendedBy(better);
    }

    private @Nullable LeftOut judge(int observation, double[][] moved, double logJacobian) {
        double[] judged = logWeights(observation, moved, half, logJacobian);
        double floor = Arrays.stream(judged).max().orElseThrow() - NEGLIGIBLE;
        Arrays.setAll(judged, s -> -Math.max(floor, judged[s]));
        return new LeftOut.Smoother(1, half, Kernels.scalar()).leaveOut(judged);
    }

    /** Covers heavier tails, at the cost of about a fifth of the effective draws. Returns the log Jacobian. */
    private double inflate(double[][] moved) {
        double[] centre = mean(moved, even());
        double logStretch = 1 / Math.sqrt(8 * centre.length);
        for (double[] point : moved) {
            Arrays.setAll(point, j -> centre[j] + Math.exp(logStretch) * (point[j] - centre[j]));
        }
        return centre.length * logStretch;
    }

    /** Of the half of the draws that starts at {@code first}. */
    private double[] logWeights(int observation, double[][] moved, int first, double logJacobian) {
        RandomGenerator random = RandomStream.of(observation, 0);
        double[] draw = new double[width];
        double[] logLikelihood = new double[1];
        double[] logWeights = new double[half];
        for (int s = 0; s < half; s++) {
            double logDensity = posterior.logDensity(moved[first + s]);
            if (logDensity == Double.NEGATIVE_INFINITY) {
                logWeights[s] = logDensity;
                continue;
            }
            posterior.toParameters(moved[first + s], draw);
            if (model instanceof Derived derived) {
                derived.derive(draw, random);
            }
            model.integratedLogLikelihoods(draw, observation, observation + 1, logLikelihood);
            logWeights[s] = logDensity - logLikelihood[0] - logDensities[first + s] + logJacobian;
        }
        return logWeights;
    }

    /** Raised to a power, and made to add up to 1. */
    private static double[] weights(double[] logWeights, double power) {
        double most = Arrays.stream(logWeights).max().orElseThrow();
        double[] weights = Arrays.stream(logWeights)
                .map(each -> Math.exp(power * (each - most)))
                .toArray();
        return Matrices.scaled(1 / Arrays.stream(weights).sum(), weights);
    }

    private static double share(double[] weights) {
        return 1 / (Matrices.dot(weights, weights) * weights.length);
    }

    private static double[] tempered(double[] logWeights) {
        double power = 1;
        for (int i = 0; i < MOST_COOLINGS && share(weights(logWeights, power)) < TEMPERED_SHARE; i++) {
            power *= 0.7;
        }
        return weights(logWeights, power);
    }

    private boolean isMatched(double[][] moved, double[] weights) {
        double[] plain = variances(moved, even());
        double[] weighted = variances(moved, weights);
        for (int j = 0; j < plain.length; j++) {
            if (!(weighted[j] <= LARGEST_WIDENING * plain[j])) {
                return false;
            }
        }
        return share(weights) >= LEAST_SHARE;
    }

    /** Gives all the points the moments that the first half has under the weights. Returns the map's log Jacobian. */
    private double match(double[][] moved, double[] weights) {
        double[] from = mean(moved, even());
        double[] to = mean(moved, weights);
        if (from.length <= LARGEST_DENSE) {
            Optional<LowerTriangle> before = LowerTriangle.cholesky(covariance(moved, even()));
            Optional<LowerTriangle> after = LowerTriangle.cholesky(covariance(moved, weights));
            if (before.isPresent() && after.isPresent()) {
                for (double[] point : moved) {
                    double[] standard = Matrices.plus(point, -1, from);
                    before.get().solve(standard);
                    System.arraycopy(to, 0, point, 0, to.length);
                    after.get().addTimes(1, standard, point);
                }
                return after.get().logDeterminant() - before.get().logDeterminant();
            }
        }
        double[] before = variances(moved, even());
        double[] after = variances(moved, weights);
        double error = Math.sqrt(Math.max(0, Matrices.dot(weights, weights) - 1.0 / half));
        double logJacobian = 0;
        for (int j = 0; j < from.length; j++) {
            double logRatio = Math.log(after[j] / before[j]) / 2;
            double stretch = Math.abs(logRatio) > CLEAR * error / Math.sqrt(2) ? Math.exp(logRatio) : 1;
            double centre = Math.abs(to[j] - from[j]) > CLEAR * error * Math.sqrt(before[j]) ? to[j] : from[j];
            for (double[] point : moved) {
                point[j] = centre + stretch * (point[j] - from[j]);
            }
            logJacobian += Math.log(stretch);
        }
        return logJacobian;
    }

    private double[] even() {
        return weights(new double[half], 1);
    }

    private static double[] mean(double[][] points, double[] weights) {
        double[] mean = new double[points[0].length];
        for (int s = 0; s < weights.length; s++) {
            Kernels.axpy(weights[s], points[s], mean, 0, mean.length);
        }
        return mean;
    }

    private static double[] variances(double[][] points, double[] weights) {
        double[] mean = mean(points, weights);
        double[] variances = new double[mean.length];
        for (int s = 0; s < weights.length; s++) {
            for (int j = 0; j < mean.length; j++) {
                variances[j] += weights[s] * (points[s][j] - mean[j]) * (points[s][j] - mean[j]);
            }
        }
        return variances;
    }

    private static double[][] covariance(double[][] points, double[] weights) {
        double[] mean = mean(points, weights);
        double[][] covariance = new double[mean.length][mean.length];
        for (int s = 0; s < weights.length; s++) {
            double[] centred = Matrices.plus(points[s], -1, mean);
            for (int j = 0; j < mean.length; j++) {
                Kernels.axpy(weights[s] * centred[j], centred, covariance[j], 0, mean.length);
            }
        }
        return covariance;
    }
}
