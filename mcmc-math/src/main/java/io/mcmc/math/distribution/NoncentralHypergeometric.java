package io.mcmc.math.distribution;

import java.util.random.RandomGenerator;

/**
 * Fisher's noncentral hypergeometric distribution: the successes in the first of two binomial groups, given the successes
 * in both. The probability of x is proportional to {@code choose(first, x) choose(second, total - x) oddsRatio^x}.
 */
public final class NoncentralHypergeometric {
    /** Counts whose probability is below this share of the mode's cannot change a sum of doubles. */
    private static final double NEGLIGIBLE = 1e-20;

    private final int first;
    private final int second;
    private final int total;
    private final double oddsRatio;
    private final int least;
    private final int most;
    private final int mode;
    /** The probability of the mode. */
    private final double peak;

    /** Takes time in proportion to the standard deviation, as a draw does. */
    public NoncentralHypergeometric(int first, int second, int total, double oddsRatio) {
        if (first < 0 || second < 0 || total < 0 || total - first > second) {
            throw new IllegalArgumentException(
                    "groups of " + first + " and " + second + " cannot have " + total + " successes");
        }
        this.first = first;
        this.second = second;
        this.total = total;
        this.oddsRatio = Checks.above(0, oddsRatio, "the odds ratio");
        least = Math.max(0, total - second);
        most = Math.min(first, total);
        mode = findMode();
        peak = 1 / (1 + massBeyondMode(1) + massBeyondMode(-1));
    }

    /** The log probability of a count; negative infinity if it is impossible. */
    public double logDensity(int x) {
        if (x < least || x > most) {
            return Double.NEGATIVE_INFINITY;
        }
        double logProbability = Math.log(peak);
        int direction = Integer.signum(x - mode);
        for (int at = mode; at != x; at += direction) {
            logProbability += Math.log(ratio(at, direction));
        }
        return logProbability;
    }

    /** Inverts the distribution function, taking the counts from the mode outwards in order of probability. */
    public int sample(RandomGenerator random) {
        double left = random.nextDouble() / peak - 1;
        int drawn = mode;
        int low = mode;
        int high = mode;
        double below = ratio(mode, -1);
        double above = ratio(mode, 1);
        while (left >= 0 && below + above > NEGLIGIBLE) {
            left -= Math.max(below, above);
            if (below > above) {
                drawn = --low;
                below *= ratio(low, -1);
            } else {
                drawn = ++high;
                above *= ratio(high, 1);
            }
        }
        return drawn;
    }

    /** The probability of a neighbour of x over that of x. It falls away from the mode, to 0 at the ends. */
    private double ratio(int x, int direction) {
        double failuresInSecond = (double) second - total + x;
        return direction > 0
                ? oddsRatio * ((double) (first - x) * (total - x) / ((x + 1.0) * (failuresInSecond + 1)))
                : x * failuresInSecond / ((first - x + 1.0) * (total - x + 1.0)) / oddsRatio;
    }

    private int findMode() {
        int low = least;
        int high = most;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ratio(middle, 1) > 1) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private double massBeyondMode(int direction) {
        double mass = 0;
        double term = 1;
        for (int x = mode; term > NEGLIGIBLE; x += direction) {
            term *= ratio(x, direction);
            mass += term;
        }
        return mass;
    }
}
