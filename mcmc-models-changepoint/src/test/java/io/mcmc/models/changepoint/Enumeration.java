package io.mcmc.models.changepoint;

import io.mcmc.math.simd.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.numbers.gamma.LogBeta;

/** A short series' posterior by brute force: a grid over each segment's parameters, and a list of every path. */
final class Enumeration {
    private final int rows;
    private final double[][] evidence;

    /** By segment and reported parameter, the evidence times the posterior mean. */
    private final double[][][] moments;

    /** A regime's model in coordinates that each run over one axis of the grid. */
    interface Regime {
        double logPrior(double[] point);

        /** NaN for a missing row. */
        double logLikelihood(int row, double[] point);

        double[] reported(double[] point);
    }

    record Axis(double from, double to, int nodes) {}

    /** A path, and its share of the unconditioned prior and of the joint density. */
    record Term(int[] path, double prior, double joint) {}

    Enumeration(int rows, Regime regime, Axis... axes) {
        this.rows = rows;
        evidence = new double[rows + 1][rows + 1];
        moments = new double[rows + 1][rows + 1][axes.length];
        integrate(regime, axes, new double[axes.length], 0, 1);
    }

    private void integrate(Regime regime, Axis[] axes, double[] point, int axis, double volume) {
        if (axis < axes.length) {
            double step = (axes[axis].to - axes[axis].from) / (axes[axis].nodes - 1);
            for (int i = 0; i < axes[axis].nodes; i++) {
                point[axis] = axes[axis].from + i * step;
                integrate(regime, axes, point, axis + 1, volume * step);
            }
            return;
        }
        double[] likelihoods = new double[rows];
        Arrays.setAll(likelihoods, row -> Math.exp(regime.logLikelihood(row, point)));
        double prior = volume * Math.exp(regime.logPrior(point));
        double[] reported = regime.reported(point);
        for (int from = 0; from < rows; from++) {
            double mass = prior;
            for (int to = from + 1; to <= rows; to++) {
                mass *= Double.isNaN(likelihoods[to - 1]) ? 1 : likelihoods[to - 1];
                evidence[from][to] += mass;
                Kernels.axpy(mass, reported, moments[from][to], 0, reported.length);
            }
        }
    }

    List<Term> terms(int breaks, double a, double b, int minLength) {
        List<Term> terms = new ArrayList<>();
        for (int set = 0; set < 1 << (rows - 1); set++) {
            int[] path = BitSet.valueOf(new long[] {1 | (long) set << 1 | 1L << rows}).stream()
                    .toArray();
            double prior = path.length == breaks + 2 ? 1 : 0;
            double likelihood = 1;
            for (int j = 1; j < path.length && prior > 0; j++) {
                int length = path[j] - path[j - 1];
                prior *= length < minLength
                        ? 0
                        : j > breaks ? 1 : Math.exp(LogBeta.value(a + length - 1, b + 1) - LogBeta.value(a, b));
                likelihood *= evidence[path[j - 1]][path[j]];
            }
            if (prior > 0) {
                terms.add(new Term(path, prior, prior * likelihood));
            }
        }
        return terms;
    }

    static double evidence(List<Term> terms) {
        return terms.stream().mapToDouble(Term::joint).sum()
                / terms.stream().mapToDouble(Term::prior).sum();
    }

    static double mean(List<Term> terms, ToDoubleFunction<int[]> function) {
        return terms.stream()
                        .mapToDouble(term -> term.joint * function.applyAsDouble(term.path))
                        .sum()
                / terms.stream().mapToDouble(Term::joint).sum();
    }

    double parameterMean(List<Term> terms, int regime, int index) {
        return mean(
                terms,
                path -> moments[path[regime]][path[regime + 1]][index] / evidence[path[regime]][path[regime + 1]]);
    }
}
