package io.mcmc.bench;

import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.simd.Elementary;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * A hidden Markov model with two normal states, by the forward algorithm in logs. The point is the two means, and the
 * logs of the four transition probabilities by destination.
 */
final class HiddenMarkov implements Twin {
    private final double[] y;

    /** For each step and state, the share of its probability that came from the first state. */
    private final double[] shares;

    HiddenMarkov(int rows, RandomGenerator random) {
        y = Twin.normals(rows, random);
        shares = new double[2 * rows];
    }

    @Override
    public double[] point() {
        return new double[] {-0.5, 0.8, Math.log(0.9), Math.log(0.2), Math.log(0.1), Math.log(0.8)};
    }

    @Override
    public Var terms() {
        Var means = Var.input(0, 2);
        Var transitions = Var.input(2, 4);
        Var series = Var.of(y);
        Var one = Var.of(1);
        return Var.lastOf(
                        y.length,
                        LogDensities.normal(series.at(0), means, one),
                        (t, before) -> Var.each(
                                        2,
                                        k -> before.plus(transitions.segment(k.times(2), 2))
                                                .logSumExp())
                                .plus(LogDensities.normal(series.at(t), means, one)))
                .logSumExp();
    }

    @Override
    public double byHand(double[] point, double[] gradient) {
        double first = emission(0, point[0]);
        double second = emission(0, point[1]);
        for (int t = 1; t < y.length; t++) {
            double next = add(first + point[2], second + point[3], 2 * t) + emission(t, point[0]);
            second = add(first + point[4], second + point[5], 2 * t + 1) + emission(t, point[1]);
            first = next;
        }
        double value = add(first, second, 0);

        Arrays.fill(gradient, 0, point.length, 0);
        double inFirst = shares[0];
        for (int t = y.length - 1; t >= 0; t--) {
            gradient[0] += inFirst * (y[t] - point[0]);
            gradient[1] += (1 - inFirst) * (y[t] - point[1]);
            if (t > 0) {
                double stay = inFirst * shares[2 * t];
                double leave = (1 - inFirst) * shares[2 * t + 1];
                gradient[2] += stay;
                gradient[3] += inFirst - stay;
                gradient[4] += leave;
                gradient[5] += 1 - inFirst - leave;
                inFirst = stay + leave;
            }
        }
        return value;
    }

    private double emission(int t, double mean) {
        return -0.5 * (y[t] - mean) * (y[t] - mean) - StandardNormal.LOG_NORMALISER;
    }

    private double add(double a, double b, int place) {
        double total = 1 + Elementary.exp(-Math.abs(a - b));
        shares[place] = 0.5 + Math.copySign(1 / total - 0.5, a - b);
        return Math.max(a, b) + Elementary.log(total);
    }
}
