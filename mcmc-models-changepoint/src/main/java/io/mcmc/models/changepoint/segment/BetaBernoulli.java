package io.mcmc.models.changepoint.segment;

import io.mcmc.math.distribution.Variates;
import io.mcmc.sampling.breaks.SegmentEvidence;
import io.mcmc.sampling.breaks.Segments;
import java.util.random.RandomGenerator;

/** Zeros and ones with a beta prior on the chance of a one. */
public final class BetaBernoulli implements Segments, SegmentEvidence {
    private final RunningSum ones;
    private final double alpha;
    private final double beta;
    private final LogRising successes;
    private final LogRising failures;
    private final LogRising trials;

    public BetaBernoulli(double[] outcomes, double alpha, double beta) {
        ones = new RunningSum(outcomes);
        this.alpha = alpha;
        this.beta = beta;
        successes = new LogRising(alpha);
        failures = new LogRising(beta);
        trials = new LogRising(alpha + beta);
    }

    @Override
    public int rows() {
        return ones.size();
    }

    @Override
    public SegmentEvidence newEvidence() {
        return this;
    }

    @Override
    public double logEvidence(int from, int to) {
        double count = ones.over(from, to);
        return successes.of(count) + failures.of(to - from - count) - trials.of(to - from);
    }

    @Override
    public double[] draw(int from, int to, double[] noise, RandomGenerator random) {
        double count = ones.over(from, to);
        return new double[] {Variates.beta(random, alpha + count, beta + (to - from - count))};
    }
}
