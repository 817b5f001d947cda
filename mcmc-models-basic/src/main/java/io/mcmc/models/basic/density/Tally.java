package io.mcmc.models.basic.density;

import io.mcmc.math.tail.ParetoFit;
import io.mcmc.models.basic.density.Magnitude.Value;
import java.util.Arrays;
import java.util.PriorityQueue;

/** The running mean of signed terms, kept in units of the largest so that nothing underflows or overflows. */
final class Tally {
    /** Above this Pareto k the terms have no variance. */
    private static final double FINITE_VARIANCE = 0.5;

    /** While no term is this many times the mean size, the shape of their tail does not matter. */
    private static final double MODEST = 20;

    /** The fewest equal terms that the sum must be worth. */
    private static final double FEWEST_TERMS = 100;

    private final PriorityQueue<Double> largest = new PriorityQueue<>();
    private final int tailLength;
    private double logUnit = Double.NEGATIVE_INFINITY;
    private int count;
    private int hits;
    private double mean;
    private double squares;
    private double sizes;

    /** For about so many terms. */
    Tally(int expected) {
        tailLength = ParetoFit.tailLength(expected, 1);
    }

    /** Counts a point outside the region. */
    void miss() {
        update(0);
    }

    void add(Value term) {
        hits++;
        if (term.log() == Double.NEGATIVE_INFINITY) {
            update(0);
            return;
        }
        if (term.log() > logUnit) {
            double ratio = Math.exp(logUnit - term.log());
            mean *= ratio;
            sizes *= ratio;
            squares *= ratio * ratio;
            logUnit = term.log();
        }
        if (largest.size() <= tailLength) {
            largest.add(term.log());
        } else if (term.log() > largest.element()) {
            largest.remove();
            largest.add(term.log());
        }
        double size = Math.exp(term.log() - logUnit);
        sizes += size;
        update(term.negative() ? -size : size);
    }

    private void update(double value) {
        count++;
        double step = value - mean;
        mean += step / count;
        squares += step * (value - mean);
    }

    int hits() {
        return hits;
    }

    /** The log of the unit in which {@link #mean} and {@link #error} are given. */
    double logUnit() {
        return isZero() ? 0 : logUnit;
    }

    boolean isZero() {
        return sizes == 0;
    }

    double mean() {
        return mean;
    }

    /** The log of the mean size of a term. */
    double logSize() {
        return logUnit + Math.log(sizes / count);
    }

    /** The standard error. Under a heavy tail it includes what the fitted tail holds beyond the largest term. */
    double error() {
        double k = Math.min(paretoK(), ParetoFit.RELIABLE_K);
        double beyond = !isModest() && k > FINITE_VARIANCE ? k / (1 - k) / count : 0;
        return Math.hypot(Math.sqrt(squares / (count - 1) / count), beyond);
    }

    /** The share of the terms that they are worth, were they equal in size. */
    double efficiency() {
        return isZero() ? 0 : sizes * sizes / (squares + count * mean * mean) / count;
    }

    /** The shape of the tail of the terms' sizes; NaN if they have none. */
    double paretoK() {
        double[] tail = largest.stream()
                .mapToDouble(log -> Math.exp(log - logUnit))
                .sorted()
                .toArray();
        double[] excesses = new double[Math.max(0, tail.length - 1)];
        Arrays.setAll(excesses, i -> tail[i + 1] - tail[0]);
        return ParetoFit.ofExcesses(excesses).k();
    }

    private boolean isModest() {
        return count <= MODEST * sizes;
    }

    /** Whether many terms carry the sum, and their tail is no heavier than the given Pareto k. */
    boolean isSound(double heaviestTail) {
        return efficiency() * count >= FEWEST_TERMS && (isModest() || !(paretoK() > heaviestTail));
    }
}
