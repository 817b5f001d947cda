package io.mcmc.models.basic.density;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import io.mcmc.models.basic.density.Magnitude.Value;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.independence.LogWeights;
import io.mcmc.sampling.independence.Mixture;
import io.mcmc.sampling.independence.MixtureFit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Importance sampling from a mixture: the box's own points, heavy-tailed ellipses at the integrand's peaks, points at
 * every distance from its peaks and poles, and ellipses fitted to pilot points. Pilots also set the shares. They are then
 * discarded and the mixture is fixed, so the estimate is unbiased.
 */
final class AdaptedPoints {
    private static final int ROUNDS = 5;
    private static final int PILOT = 10_000;
    private static final int RESAMPLED = 2000;

    /** The share of the points that is spread evenly over the sources, whatever the pilots say. */
    private static final double DEFENSIVE = 0.1;

    /** A pilot of this efficiency needs no further ellipses. */
    private static final double EFFICIENT = 0.7;

    /** How many of the peaks, and of the poles, get points at every distance. */
    private static final int MOST_CENTRES = 6;

    /** How many widths out from a peak those points go. */
    private static final double FURTHEST = 1e30;

    /** A peak whose log mass is this far below the heaviest's is left out. */
    private static final double NEGLIGIBLE = 25;

    /** A peak is missed if it holds over one part in this many of the mass, and a point there has this many times the mean weight. */
    private static final double MISSED = 1000;

    private final Integrand integrand;
    private final Box box;
    private final RandomGenerator random;
    private final List<PointSource> sources = new ArrayList<>();
    private double[] shares;
    private double[] logShares = {};
    private double logSize = Double.NEGATIVE_INFINITY;
    private double shareAtLimit;

    AdaptedPoints(Integrand integrand, List<Ellipse> peaks, List<double[]> poles, RandomGenerator random) {
        this.integrand = integrand;
        this.random = random;
        box = integrand.box();
        sources.add(PointSource.of(box));
        List<Ellipse> heaviestFirst = peaks.stream()
                .sorted(Comparator.comparingDouble(peak -> -logMass(integrand, peak)))
                .toList();
        for (int i = 0; i < heaviestFirst.size(); i++) {
            Ellipse peak = heaviestFirst.get(i);
            if (!(logMass(integrand, peak) < logMass(integrand, heaviestFirst.get(0)) - NEGLIGIBLE)) {
                sources.add(PointSource.of(Mixture.of(peak)));
                if (i < MOST_CENTRES) {
                    double furthest = box.isBounded() ? 100 * Math.exp(-peak.logVolume() / box.size()) : FURTHEST;
                    sources.add(PointSource.ofAllScales(peak, 1, Math.max(100, furthest), 0));
                }
            }
        }
        poles.stream().filter(this::isInterior).limit(MOST_CENTRES).forEach(this::surround);
        shares = new double[sources.size()];
        setShares(shares);
        for (int round = 0; round < ROUNDS; round++) {
            adapt(round);
        }
    }

    /** The log of the integrand's mass in a peak, were it normal there. */
    static double logMass(Integrand integrand, Ellipse peak) {
        if (integrand.isNoise().test(integrand.box().point(peak.centre()))) {
            return Double.NEGATIVE_INFINITY;
        }
        return integrand.box().unbounded(integrand).logDensity(peak.centre())
                + peak.logVolume()
                + peak.dimension() * StandardNormal.LOG_NORMALISER;
    }

    /** The coordinates themselves stretch a pole on a bound out into a tail. */
    private boolean isInterior(double[] pole) {
        double[] coordinates = box.coordinates(pole);
        return box.contains(pole)
                && IntStream.range(0, pole.length)
                        .allMatch(i -> box.sides().get(i).isReal() || Math.abs(coordinates[i]) < 25);
    }

    private void surround(double[] pole) {
        double[] centre = box.coordinates(pole);
        double rounding = Math.max(2 * Math.ulp(Matrices.norm(centre)), Divergence.DEPTH);
        sources.add(PointSource.ofAllScales(Ellipse.unit(centre), 2 * rounding, 4, rounding));
    }

    /** Takes shares that sum to 1, or are all 0. */
    private void setShares(double[] wanted) {
        double even = Matrices.norm(wanted) > 0 ? DEFENSIVE : 1;
        shares = Arrays.stream(wanted)
                .map(share -> (1 - even) * share + even / wanted.length)
                .toArray();
        logShares = Arrays.stream(shares).map(Math::log).toArray();
    }

    private double[] draw() {
        return sources.get(LogWeights.pick(shares, random)).sampler().apply(random);
    }

    /** Each source's term of the mixture's density. */
    private double[] logParts(double[] coordinates) {
        double[] parts = new double[shares.length];
        for (int s = 0; s < parts.length; s++) {
            double log = sources.get(s).density().logDensity(coordinates);
            parts[s] = Double.isNaN(log) ? Double.NEGATIVE_INFINITY : logShares[s] + log;
        }
        return parts;
    }

    /** The integrand over the mixture's density; empty outside the region. */
    private Optional<Value> term(double[] coordinates) {
        double[] point = box.point(coordinates);
        if (!box.contains(point) || !integrand.isInRegion(point)) {
            return Optional.empty();
        }
        Value value = integrand.atAimed(point, coordinates);
        if (value.log() == Double.NEGATIVE_INFINITY) {
            return Optional.of(value);
        }
        double logWeight = box.logJacobian(coordinates) - LogWeights.total(logParts(coordinates));
        return Optional.of(value.times(new Value(false, logWeight)));
    }

    /** Gives each source the share of the mass that it accounts for, and adds one that is fitted to the pilot. */
    private void adapt(int round) {
        double[][] points = new double[PILOT][];
        double[] logWeights = new double[PILOT];
        for (int i = 0; i < PILOT; i++) {
            points[i] = draw();
            logWeights[i] = term(points[i]).orElse(Value.ZERO).log();
        }
        double[] weights = LogWeights.shares(logWeights);
        double concentration = Matrices.dot(weights, weights);
        if (concentration == 0) {
            return;
        }
        logSize = LogWeights.total(logWeights) - Math.log(PILOT);
        shareAtLimit = 0;
        double[] wanted = new double[shares.length];
        for (int i = 0; i < PILOT; i++) {
            if (weights[i] > 0) {
                shareAtLimit += Divergence.isAtLimit(box, box.point(points[i])) ? weights[i] : 0;
                Kernels.axpy(weights[i], LogWeights.shares(logParts(points[i])), wanted, 0, wanted.length);
            }
        }
        Optional<Mixture> fitted = round < ROUNDS - 1 && concentration * PILOT * EFFICIENT > 1
                ? fit(points, logWeights, round)
                : Optional.empty();
        if (fitted.isPresent()) {
            sources.add(PointSource.of(fitted.get()));
            wanted = Arrays.copyOf(Matrices.scaled(0.5, wanted), sources.size());
            wanted[wanted.length - 1] = 0.5;
        }
        setShares(wanted);
    }

    /** Fits ellipses to the points, with their weights flattened until enough of them count. */
    private Optional<Mixture> fit(double[][] points, double[] logWeights, int round) {
        double[] weights = LogWeights.shares(logWeights);
        int needed = 20 * (box.size() + 1);
        for (double power = 0.5; Matrices.dot(weights, weights) * needed > 1 && power > 1e-12; power /= 2) {
            weights = LogWeights.shares(Matrices.scaled(power, logWeights));
        }
        double[][] resampled = new double[RESAMPLED][];
        int index = 0;
        double reached = weights[0];
        for (int i = 0; i < RESAMPLED; i++) {
            while (reached < (i + 0.5) / RESAMPLED && index < points.length - 1) {
                reached += weights[++index];
            }
            resampled[i] = points[index];
        }
        return MixtureFit.toDraws(resampled, box.size() <= MixtureFit.LARGEST_CLUSTERED ? 1 + round : 1, random);
    }

    /** The share of the last pilot's mass that lay at the limits of precision, as that of a divergent integral does. */
    double shareAtLimit() {
        return shareAtLimit;
    }

    /** Whether a peak matters, yet hardly a point would fall in it. */
    boolean misses(Ellipse peak) {
        return logMass(integrand, peak) > logSize - Math.log(MISSED)
                && term(peak.centre()).orElse(Value.ZERO).log() > logSize + Math.log(MISSED);
    }

    /** The terms of so many new points, whose mean is the integral. */
    Tally sample(int draws) {
        Tally tally = new Tally(draws);
        for (int draw = 0; draw < draws; draw++) {
            term(draw()).ifPresentOrElse(tally::add, tally::miss);
        }
        return tally;
    }
}
