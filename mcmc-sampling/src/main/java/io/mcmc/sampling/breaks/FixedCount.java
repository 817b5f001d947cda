package io.mcmc.sampling.breaks;

import io.mcmc.api.Evidence;
import io.mcmc.api.Workers;
import io.mcmc.math.random.RandomStream;
import io.mcmc.sampling.independence.LogWeights;
import io.mcmc.sampling.independence.WeightWatch;
import java.util.random.RandomGenerator;

/** The posterior for one number of breaks: its recursion, and how well that serves as a proposal. */
final class FixedCount {
    private static final int CHUNK = 100;
    private static final int PILOT_CHUNKS = 6;
    private static final double WANTED_ERROR = 0.004;
    private static final int MOST_DRAWS = 200_000;
    private static final double MOST_ROWS_WEIGHED = 3e8;

    /** Below this share of effective weights, whole paths with fresh noise are accepted too seldom. */
    private static final double POOR = 0.4;

    /** Averaging each regime over this many noises keeps the variances of poor weights from multiplying. */
    private static final int REPEATS = 6;

    private final Segments segments;
    private final Recursion recursion;
    private final double efficiency;
    private final Evidence pilot;

    FixedCount(Segments segments, Recursion recursion, RandomGenerator random, Workers workers) {
        this.segments = segments;
        this.recursion = recursion;
        if (isExact()) {
            efficiency = 1;
            pilot = new Evidence(recursion.logTotal(), 0, "exact sum over the breaks");
        } else {
            WeightWatch weights = new WeightWatch();
            weigh(weights, PILOT_CHUNKS, 1, random, workers);
            efficiency = weights.efficiency();
            if (isPoor()) {
                weights = new WeightWatch();
                weigh(weights, PILOT_CHUNKS, repeats(), random, workers);
            }
            pilot = estimate(weights, PILOT_CHUNKS * CHUNK);
        }
    }

    Recursion recursion() {
        return recursion;
    }

    boolean isExact() {
        return segments.noiseSize() == 0
                && (recursion.cells().areSingle() || recursion.prior().breaks() == 0);
    }

    boolean isPoor() {
        return efficiency < POOR;
    }

    /** The effective share of the proposal's importance weights. */
    double efficiency() {
        return efficiency;
    }

    /** A quick estimate of the sum over paths, without the prior's normaliser. */
    Evidence pilot() {
        return pilot;
    }

    /** As {@link #pilot}, with as many draws as a small error needs and the series' length allows. */
    Evidence precise(RandomGenerator random, Workers workers) {
        if (isExact()) {
            return pilot;
        }
        double most = segments.noiseSize() == 0
                ? MOST_DRAWS
                : Math.min(MOST_DRAWS, MOST_ROWS_WEIGHED / segments.rows() / repeats());
        WeightWatch weights = new WeightWatch();
        int draws = 0;
        do {
            int chunks = Math.max(20, draws / CHUNK / 2);
            weigh(weights, chunks, repeats(), random, workers);
            draws += chunks * CHUNK;
        } while (draws < most && estimate(weights, draws).standardError() > WANTED_ERROR);
        return estimate(weights, draws);
    }

    private int repeats() {
        return isPoor() && segments.noiseSize() > 0 ? REPEATS : 1;
    }

    private static Evidence estimate(WeightWatch weights, int draws) {
        // Equal weights cannot vouch for paths that are too rare to have been drawn.
        double error = Math.sqrt(Math.max(1.0 / draws, 1 / weights.efficiency() - 1) / draws);
        return new Evidence(weights.logMean(), error, "importance sampling from the sum over the breaks");
    }

    private void weigh(WeightWatch weights, int chunks, int repeats, RandomGenerator random, Workers workers) {
        long[] seeds = random.longs(chunks).toArray();
        double[] logWeights = new double[chunks * CHUNK];
        workers.forEach(chunks, chunk -> {
            RandomGenerator own = RandomStream.of(seeds[chunk], 0);
            for (int i = 0; i < CHUNK; i++) {
                logWeights[chunk * CHUNK + i] = logWeight(recursion.draw(own), repeats, own);
            }
        });
        for (double logWeight : logWeights) {
            weights.add(logWeight);
        }
    }

    private double logWeight(int[] path, int repeats, RandomGenerator random) {
        double sum = recursion.logPrior(path);
        if (!Double.isFinite(sum)) {
            return sum;
        }
        double[] tries = new double[repeats];
        for (int j = 1; j < path.length; j++) {
            for (int i = 0; i < repeats; i++) {
                tries[i] = segments.logWeight(path[j - 1], path[j], BreakChain.noise(segments, random));
            }
            sum += LogWeights.total(tries) - Math.log(repeats);
        }
        return sum - recursion.logProposal(path);
    }
}
