package io.mcmc.sampling.breaks;

import io.mcmc.math.random.RandomStream;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;

/**
 * A family such as a plugin might add: unit-variance normal rows, whose regimes' means are standard normal.
 *
 * @param blur if positive, each weight is the evidence times a lognormal of this log sd and mean 1
 */
record NormalMeans(double[] sums, int affordableRows, double blur) implements Segments {
    static NormalMeans of(int rows, IntToDoubleFunction mean, long seed) {
        RandomGenerator random = RandomStream.of(seed, 0);
        double[] sums = new double[rows + 1];
        for (int row = 0; row < rows; row++) {
            sums[row + 1] = sums[row] + mean.applyAsDouble(row) + random.nextGaussian();
        }
        return new NormalMeans(sums, 2400, 0);
    }

    NormalMeans with(int affordable, double newBlur) {
        return new NormalMeans(sums, affordable, newBlur);
    }

    @Override
    public int rows() {
        return sums.length - 1;
    }

    @Override
    public SegmentEvidence newEvidence() {
        return (from, to) -> (Math.pow(sums[to] - sums[from], 2) / (to - from + 1) - Math.log(to - from + 1)) / 2;
    }

    @Override
    public int noiseSize() {
        return blur > 0 ? 1 : 0;
    }

    @Override
    public double logWeight(int from, int to, double[] noise) {
        return newEvidence().logEvidence(from, to) + (blur > 0 ? blur * (noise[0] - blur / 2) : 0);
    }

    @Override
    public double[] draw(int from, int to, double[] noise, RandomGenerator random) {
        double precision = to - from + 1;
        return new double[] {(sums[to] - sums[from]) / precision + random.nextGaussian() / Math.sqrt(precision)};
    }
}
