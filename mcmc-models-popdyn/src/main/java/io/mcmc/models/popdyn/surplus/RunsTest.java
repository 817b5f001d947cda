package io.mcmc.models.popdyn.surplus;

import io.mcmc.math.distribution.StandardNormal;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Wald and Wolfowitz's test of a sequence of signs, one-sided against too few runs. Exact zeros are left out. */
record RunsTest(int positive, int negative, int runs) {
    static final int FEWEST_VALUES = 4;

    static RunsTest of(double[] residuals) {
        double[] signs = Arrays.stream(residuals)
                .filter(each -> each != 0)
                .map(Math::signum)
                .toArray();
        int positive = (int) Arrays.stream(signs).filter(sign -> sign > 0).count();
        int runs = (int) IntStream.range(0, signs.length)
                .filter(i -> i == 0 || signs[i] != signs[i - 1])
                .count();
        return new RunsTest(positive, signs.length - positive, runs);
    }

    /** NaN if all signs agree. */
    double probability() {
        double count = positive + negative;
        double mean = 1 + 2.0 * positive * negative / count;
        double variance = (mean - 1) * (mean - 2) / (count - 1);
        return variance > 0 ? StandardNormal.cdf((runs - mean) / Math.sqrt(variance)) : Double.NaN;
    }

    boolean fails() {
        return positive == 0 || negative == 0 || probability() < 0.05;
    }
}
