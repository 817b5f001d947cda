package io.mcmc.models.changepoint.segment;

import io.mcmc.math.distribution.Variates;
import io.mcmc.sampling.breaks.SegmentEvidence;
import io.mcmc.sampling.breaks.Segments;
import java.util.random.RandomGenerator;

/** Counts with exposures and a gamma prior on their rate. The evidence leaves out the terms in a row alone. */
public final class GammaPoisson implements Segments, SegmentEvidence {
    private final RunningSum counts;
    private final RunningSum exposures;
    private final double shape;
    private final double rate;
    private final double logPriorScale;
    private final LogRising rising;

    public GammaPoisson(double[] counts, double[] exposures, double shape, double rate) {
        this.counts = new RunningSum(counts);
        this.exposures = new RunningSum(exposures);
        this.shape = shape;
        this.rate = rate;
        logPriorScale = shape * Math.log(rate);
        rising = new LogRising(shape);
    }

    @Override
    public int rows() {
        return counts.size();
    }

    @Override
    public SegmentEvidence newEvidence() {
        return this;
    }

    @Override
    public double logEvidence(int from, int to) {
        double count = counts.over(from, to);
        return rising.of(count) + logPriorScale - (shape + count) * Math.log(rate + exposures.over(from, to));
    }

    @Override
    public double[] draw(int from, int to, double[] noise, RandomGenerator random) {
        return new double[] {Variates.gamma(random, shape + counts.over(from, to)) / (rate + exposures.over(from, to))};
    }
}
