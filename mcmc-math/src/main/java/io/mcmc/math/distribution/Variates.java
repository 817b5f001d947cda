package io.mcmc.math.distribution;

import java.util.random.RandomGenerator;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;

/** Exact single draws whose parameters may change at every call. Invalid parameters are an {@link IllegalArgumentException}. */
public final class Variates {
    private static final int MOST_TRIALS_COUNTED = 24;
    /** The library's Poisson sampler gives an {@code int}, and its accept test loses digits as the mean grows. */
    private static final double LARGEST_DIRECT_MEAN = 1e7;

    private static final double LARGEST_MEAN = 1e18;
    /** Around 0, uniform proposals beat normal ones on an interval narrower than the square root of two pi. */
    private static final double NARROW_INTERVAL = 2.5;

    private Variates() {}

    /** A gamma draw with rate 1. Under a small shape it may underflow to 0: see {@link #logGamma}. */
    public static double gamma(RandomGenerator random, double shape) {
        if (!(shape >= 1)) {
            return Math.exp(logGamma(random, shape));
        }
        return AhrensDieterMarsagliaTsangGammaSampler.of(random::nextLong, shape, 1)
                .sample();
    }

    /** The logarithm of a gamma draw with rate 1, finite however small the shape. */
    public static double logGamma(RandomGenerator random, double shape) {
        if (!(shape > 0)) {
            throw new IllegalArgumentException("a gamma's shape must be positive, not " + shape);
        }
        return shape >= 1
                ? Math.log(gamma(random, shape))
                : Math.log(gamma(random, shape + 1)) - random.nextExponential() / shape;
    }

    public static double beta(RandomGenerator random, double alpha, double beta) {
        if (alpha >= 1 && beta >= 1) {
            double first = gamma(random, alpha);
            return first / (first + gamma(random, beta));
        }
        return 1 / (1 + Math.exp(logGamma(random, beta) - logGamma(random, alpha)));
    }

    /** A Poisson draw, for a mean from 0 to 10^18. */
    public static long poisson(RandomGenerator random, double mean) {
        if (!(mean >= 0 && mean <= LARGEST_MEAN)) {
            throw new IllegalArgumentException("a Poisson mean must be from 0 to " + LARGEST_MEAN + ", not " + mean);
        }
        if (mean <= LARGEST_DIRECT_MEAN) {
            return mean == 0 ? 0 : PoissonSampler.of(random::nextLong, mean).sample();
        }
        // Skip ahead to one arrival of the Poisson process, whose time is a gamma draw.
        long arrivals = (long) mean;
        double time = gamma(random, (double) arrivals);
        return time < mean ? arrivals + poisson(random, mean - time) : binomial(random, arrivals - 1, mean / time);
    }

    /** A binomial draw, in time logarithmic in the trials: the median of their uniforms, a beta draw, settles half. */
    public static long binomial(RandomGenerator random, long trials, double probability) {
        if (trials < 0 || !(probability >= 0 && probability <= 1)) {
            throw new IllegalArgumentException("no binomial has " + trials + " trials of probability " + probability);
        }
        if (trials > MOST_TRIALS_COUNTED) {
            long rank = (trials + 1) / 2;
            double median = beta(random, (double) rank, (double) (trials + 1 - rank));
            return median < probability
                    ? rank + binomial(random, trials - rank, (probability - median) / (1 - median))
                    : binomial(random, rank - 1, probability / median);
        }
        long successes = 0;
        for (long trial = 0; trial < trials; trial++) {
            successes += random.nextDouble() < probability ? 1 : 0;
        }
        return successes;
    }

    /** A normal draw given that it lies between two bounds, which may be infinite or any distance into a tail. */
    public static double truncatedNormal(RandomGenerator random, double mean, double sd, double lower, double upper) {
        double from = (lower - mean) / sd;
        double to = (upper - mean) / sd;
        if (!(lower < upper && from <= to && from < Double.POSITIVE_INFINITY && to > Double.NEGATIVE_INFINITY)) {
            throw new IllegalArgumentException(
                    "cannot truncate normal(" + mean + ", " + sd + ") to (" + lower + ", " + upper + ")");
        }
        double width = (upper - lower) / sd;
        double draw;
        if (from > 0) {
            draw = lower + sd * excess(random, from, width);
        } else if (to < 0) {
            draw = upper - sd * excess(random, -to, width);
        } else {
            draw = mean + sd * central(random, from, to);
        }
        return Math.max(lower, Math.min(upper, draw));
    }

    /** How far a standard normal lies beyond a positive bound, given that this is less than the width. */
    private static double excess(RandomGenerator random, double bound, double width) {
        // The best exponential proposal has its rate this far above the bound.
        double peak = 2 / (bound + Math.sqrt(bound * bound + 4));
        double rate = bound + peak;
        boolean narrow = width * rate < 1;
        while (true) {
            double excess = narrow ? width * random.nextDouble() : random.nextExponential() / rate;
            double deficit = narrow ? excess * (bound + 0.5 * excess) : 0.5 * (excess - peak) * (excess - peak);
            if (excess <= width && random.nextExponential() >= deficit) {
                return excess;
            }
        }
    }

    private static double central(RandomGenerator random, double from, double to) {
        boolean narrow = to - from < NARROW_INTERVAL;
        while (true) {
            double z = narrow ? from + (to - from) * random.nextDouble() : random.nextGaussian();
            if (narrow ? random.nextExponential() >= 0.5 * z * z : z >= from && z <= to) {
                return z;
            }
        }
    }
}
