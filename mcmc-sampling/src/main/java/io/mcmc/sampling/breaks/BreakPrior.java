package io.mcmc.sampling.breaks;

import io.mcmc.math.distribution.Variates;
import io.mcmc.math.sample.Fourier;
import io.mcmc.sampling.independence.LogWeights;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * Chib's (1998) prior on breaks. At each row a regime goes on with a probability that is beta(a, b), and the chain is
 * conditioned on all its breaks falling inside the series, with no regime shorter than {@code minLength}.
 */
public record BreakPrior(int rows, int breaks, double a, double b, int minLength) {
    /** The most breaks that can be fitted. */
    public static final int MOST_BREAKS = 200;

    /** How far, in logs over the whole series, the tilt may be from the best one. It costs as many digits. */
    private static final double TILT_SLACK = 8;

    public BreakPrior {
        if (breaks < 0 || breaks > MOST_BREAKS || minLength < 1 || (breaks + 1L) * minLength > rows) {
            throw new IllegalArgumentException(
                    rows + " rows cannot have " + breaks + " breaks at least " + minLength + " apart");
        }
        if (!(a > 0 && b > 0)) {
            throw new IllegalArgumentException("a beta prior needs positive numbers, not " + a + " and " + b);
        }
    }

    /** A draw of the probability of staying, given how long a regime lasted. */
    public double drawStay(int length, RandomGenerator random) {
        return Variates.beta(random, a + (length - 1), b + 1);
    }

    /** For each n, the log probability that a regime lasts n rows; negative infinity below the least length. */
    double[] logLengths() {
        double[] logs = new double[rows + 1];
        logs[1] = Math.log(b) - Math.log(a + b);
        for (int n = 1; n < rows; n++) {
            logs[n + 1] = logs[n] + Math.log((a + (n - 1)) / (a + b + n));
        }
        Arrays.fill(logs, 0, minLength, Double.NEGATIVE_INFINITY);
        return logs;
    }

    /** The log probability that the unconditioned chain has all its breaks inside the series. */
    public double logNormaliser() {
        if (breaks == 0) {
            return 0;
        }
        int slack = rows - (breaks + 1) * minLength;
        double[] logExcess = Arrays.copyOfRange(logLengths(), minLength, minLength + slack + 1);
        // The transform is precise only near its largest terms, so the lengths are tilted until those sum to the slack.
        double tilt = tilt(logExcess);
        double[] logTilted = tilted(logExcess, tilt);
        double[] single = LogWeights.shares(logTilted);
        double[] others = power(single, breaks - 1);
        double fitting = 0;
        double sum = 0;
        for (int excess = 0; excess <= slack; excess++) {
            fitting += single[excess] * Math.exp(tilt * excess);
            sum += fitting * others[slack - excess] * Math.exp(tilt * (slack - excess));
        }
        return breaks * LogWeights.total(logTilted) + Math.log(sum);
    }

    private double tilt(double[] logExcess) {
        int slack = logExcess.length - 1;
        double lower = 0;
        double upper = breaks / (slack + 1.0);
        while ((upper - lower) * slack > TILT_SLACK) {
            double middle = (lower + upper) / 2;
            double[] shares = LogWeights.shares(tilted(logExcess, middle));
            double mean = 0;
            for (int excess = 0; excess <= slack; excess++) {
                mean += excess * shares[excess];
            }
            if (breaks * mean > slack) {
                lower = middle;
            } else {
                upper = middle;
            }
        }
        return lower;
    }

    private static double[] tilted(double[] logs, double tilt) {
        double[] tilted = new double[logs.length];
        for (int i = 0; i < logs.length; i++) {
            tilted[i] = logs[i] - tilt * i;
        }
        return tilted;
    }

    private static double[] power(double[] series, int exponent) {
        if (exponent == 0) {
            return Arrays.copyOf(new double[] {1}, series.length);
        }
        if (exponent == 1) {
            return series;
        }
        double[] half = power(series, exponent / 2);
        double[] square = Fourier.convolve(half, half);
        return exponent % 2 == 0 ? square : Fourier.convolve(square, series);
    }
}
