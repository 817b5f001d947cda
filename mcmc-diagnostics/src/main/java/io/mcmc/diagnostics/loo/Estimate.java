package io.mcmc.diagnostics.loo;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Moments;
import java.util.Arrays;

/** A sum over observations, with the standard error that their spread implies. */
public record Estimate(double value, double standardError) {
    static Estimate ofSum(double[] pointwise) {
        return new Estimate(Arrays.stream(pointwise).sum(), Math.sqrt(pointwise.length * Moments.variance(pointwise)));
    }

    /** The sum of the differences between two models' figures for the same observations. */
    public static Estimate ofDifference(double[] pointwise, double[] baseline) {
        return ofSum(Matrices.plus(pointwise, -1, baseline));
    }

    /** The same on the scale of an information criterion: -2 times as much. */
    public Estimate asDeviance() {
        return new Estimate(-2 * value, 2 * standardError);
    }
}
