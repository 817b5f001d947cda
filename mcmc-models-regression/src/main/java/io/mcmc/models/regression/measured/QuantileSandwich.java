package io.mcmc.models.regression.measured;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.sample.Sorted;
import java.util.Arrays;

/**
 * The sampling variance of a quantile regression, τ(1 - τ) H⁻² in an orthonormal basis, where H = Q' diag(f) Q and f
 * is each row's density at its quantile. H is the curvature of the check loss after each residual is blurred by a
 * normal error in proportion to the standard error of its own fitted value, so H and the variance are iterated
 * together ("induced smoothing"). Rows of wider spread or of higher leverage thus get wider kernels.
 */
final class QuantileSandwich {
    /**
     * A bandwidth is a standard error times this power of the rows' worth of information for each coefficient, so that
     * the estimate of H steadies as rows are added. This and the next two are set by stress/coverage.
     */
    private static final double GROWTH = 0.1;

    /** The greatest bandwidth, in standard deviations of the row's error. It binds where the tail has hardly a row. */
    private static final double WIDEST = 0.7;

    /** A standard error that rests on m rows is raised by this over m; Student's t has 1.2 at the 95% level. */
    private static final double CAUTION = 1.5;

    private static final int MOST_ROUNDS = 40;

    /** The curvature changes over about a bandwidth, so a step of this share of one needs no check. */
    private static final double SAFE_STEP = 0.2;

    /** The relative change of every bandwidth below which the iteration has settled. */
    private static final double SETTLED = 0.02;

    /** The least height of a kernel, which keeps H invertible when no row is near the fit. */
    private static final double LEAST_HEIGHT = 1e-6;

    /** The greatest ratio of two bandwidths, since that of a group of tied rows would shrink without end. */
    private static final double RANGE = 1e4;

    private final ColumnSpace space;
    private final double tau;
    private final double[] bandwidths;
    private double[] residuals;

    private QuantileSandwich(ColumnSpace space, double tau, double[] residuals, double[] bandwidths) {
        this.space = space;
        this.tau = tau;
        this.residuals = residuals;
        this.bandwidths = bandwidths;
    }

    /**
     * Each row's part in H, from the residuals of the classical estimate.
     *
     * @param narrowest the least bandwidth, above 0
     */
    static double[] densities(ColumnSpace space, double[] residuals, double tau, double narrowest) {
        double[] widest = Arrays.stream(spreads(space, residuals))
                .map(spread -> Math.max(narrowest, WIDEST * spread))
                .toArray();
        double variance = tau * (1 - tau);
        double reach = Math.pow(Math.max(1, residuals.length * variance / space.rank()), GROWTH);
        QuantileSandwich smoothing = new QuantileSandwich(space, tau, residuals, widest.clone());
        double change = 1;
        for (int round = 0; round < MOST_ROUNDS && change > SETTLED; round++) {
            change = smoothing.descend();
            double[] lengths =
                    space.rowLengths(space.weightedRoot(smoothing.densities()).inverseOfSquare());
            double least = Math.max(
                    narrowest, Arrays.stream(smoothing.bandwidths).max().orElseThrow() / RANGE);
            for (int i = 0; i < widest.length; i++) {
                double next = Math.max(least, Math.min(widest[i], reach * Math.sqrt(variance) * lengths[i]));
                change = Math.max(change, Math.abs(next / smoothing.bandwidths[i] - 1));
                smoothing.bandwidths[i] = next;
            }
        }
        smoothing.descend();
        return smoothing.cautiousDensities();
    }

    /** Roughly the standard deviation of each row's error, little moved by a few wild rows. */
    private static double[] spreads(ColumnSpace space, double[] residuals) {
        Sorted sorted = Sorted.of(residuals);
        double lowest = sorted.quantile(0.02);
        double highest = sorted.quantile(0.98);
        double[] clipped = Arrays.stream(residuals)
                .map(residual -> Math.max(lowest, Math.min(highest, residual)))
                .toArray();
        double[] sizes = Arrays.stream(space.residuals(clipped)).map(Math::abs).toArray();
        double mean = Moments.mean(sizes) * sizes.length / (sizes.length - space.rank());
        // The fit follows a row by its leverage, wholly in a level of one row, and the other rows make up that share.
        double[] lengths = space.rowLengths(Matrices.identity(space.rank()));
        Arrays.setAll(sizes, i -> sizes[i] + lengths[i] * lengths[i] * mean);
        double[] logs = Arrays.stream(sizes)
                .map(size -> Math.log(1 / RANGE + (mean > 0 ? size / mean : 0)))
                .toArray();
        double[] linear = space.values(space.coordinates(sizes));
        double[] logLinear = space.values(space.coordinates(logs));
        double toSd = Math.sqrt(Math.PI / 2);
        double[] spreads = new double[sizes.length];
        // A linear fit of the sizes can fall below 0, so a fit of their logarithms holds it up.
        Arrays.setAll(spreads, i -> toSd * Math.max(linear[i], mean * Math.min(0.5, Math.exp(logLinear[i]))));
        return spreads;
    }

    private double[] heights() {
        double[] heights = new double[residuals.length];
        Arrays.setAll(heights, i -> height(residuals[i] / bandwidths[i]) + LEAST_HEIGHT);
        return heights;
    }

    private static double height(double z) {
        return Math.exp(StandardNormal.logDensity(z));
    }

    private double[] densities() {
        double[] densities = heights();
        Arrays.setAll(densities, i -> densities[i] / bandwidths[i]);
        return densities;
    }

    /**
     * The densities, each lowered to allow for its own error, as Student's t allows for that of a standard deviation.
     * A kernel's height times 2√π counts rows, so a row's leverage under those weights is 1 over the number of rows
     * that its density rests on.
     */
    private double[] cautiousDensities() {
        double[] leverages = space.leverages(Matrices.scaled(2 * Math.sqrt(Math.PI), heights()));
        double[] densities = densities();
        Arrays.setAll(densities, i -> densities[i] / (1 + CAUTION * Math.min(1, leverages[i])));
        return densities;
    }

    /** Takes a damped Newton step on the smoothed loss, and returns the furthest that a row moved, in bandwidths. */
    private double descend() {
        double[] slopes = new double[residuals.length];
        Arrays.setAll(slopes, i -> tau - StandardNormal.cdf(-residuals[i] / bandwidths[i]));
        double[] step = space.values(space.solve(space.weightedRoot(densities()), slopes));
        double furthest = 0;
        for (int i = 0; i < step.length; i++) {
            furthest = Math.max(furthest, Math.abs(step[i]) / bandwidths[i]);
        }
        double before = furthest < SAFE_STEP ? 0 : loss(residuals);
        double length = 1;
        while (length * furthest >= SAFE_STEP && loss(Matrices.plus(residuals, -length, step)) > before) {
            length /= 2;
        }
        residuals = Matrices.plus(residuals, -length, step);
        return length * furthest;
    }

    private double loss(double[] trial) {
        double sum = 0;
        for (int i = 0; i < trial.length; i++) {
            double z = trial[i] / bandwidths[i];
            sum += trial[i] * (tau - StandardNormal.cdf(-z)) + bandwidths[i] * height(z);
        }
        return sum;
    }
}
