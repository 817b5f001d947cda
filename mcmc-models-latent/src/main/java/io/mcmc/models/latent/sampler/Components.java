package io.mcmc.models.latent.sampler;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Kernels;
import io.mcmc.models.latent.input.Answers;
import io.mcmc.models.latent.input.Indicator;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** The leading principal components of the standardised answers, with missing cells at their column's mean. */
final class Components {
    private static final int ITERATIONS = 12;

    private final List<Indicator> columns;
    private final double[][] standardised;
    private final double[][] scores;

    /** Finds them by subspace iteration, at a cost in proportion to the observed cells. */
    Components(Answers answers, int count, RandomGenerator random) {
        columns = answers.columns();
        standardised = new double[columns.size()][];
        Arrays.setAll(standardised, j -> standardise(columns.get(j).values()));
        scores = new double[count][answers.subjects().size()];
        for (double[] score : scores) {
            Arrays.setAll(score, i -> random.nextGaussian());
        }
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            for (int k = 0; k < count; k++) {
                double[] next = new double[scores[k].length];
                for (int j = 0; j < standardised.length; j++) {
                    addColumn(j, overlap(j, scores[k]), next);
                }
                for (int earlier = 0; earlier < k; earlier++) {
                    Kernels.axpy(
                            -Matrices.dot(next, scores[earlier]) / next.length, scores[earlier], next, 0, next.length);
                }
                double length = Matrices.norm(next);
                scores[k] = length > 1e-9 ? Matrices.scaled(Math.sqrt(next.length) / length, next) : scores[k];
            }
        }
    }

    private static double[] standardise(double[] values) {
        double[] result = new double[values.length];
        if (values.length > 1 && !Moments.isConstant(values)) {
            double mean = Moments.mean(values);
            double sd = Math.sqrt(Moments.variance(values));
            for (int c = 0; c < values.length; c++) {
                result[c] = (values[c] - mean) / sd;
            }
        }
        return result;
    }

    private double overlap(int column, double[] score) {
        int[] subjects = columns.get(column).subjects();
        double[] values = standardised[column];
        double sum = 0;
        for (int c = 0; c < subjects.length; c++) {
            sum += values[c] * score[subjects[c]];
        }
        return sum;
    }

    private void addColumn(int column, double weight, double[] score) {
        int[] subjects = columns.get(column).subjects();
        double[] values = standardised[column];
        for (int c = 0; c < subjects.length; c++) {
            score[subjects[c]] += weight * values[c];
        }
    }

    /** A component's scores, whose mean square is 1. */
    double[] scores(int component) {
        return scores[component];
    }

    /** A column's correlation with each component, shrunk if need be to leave it some variance of its own. */
    double[] correlations(int column) {
        double[] correlations = new double[scores.length];
        Arrays.setAll(
                correlations,
                k -> overlap(column, scores[k]) / (1 + columns.get(column).size()));
        return Matrices.scaled(0.9 / Math.max(1, Matrices.norm(correlations)), correlations);
    }
}
