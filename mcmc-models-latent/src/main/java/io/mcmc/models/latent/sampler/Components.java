package io.mcmc.models.latent.sampler;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Kernels;
import io.mcmc.models.latent.input.Answers;
import io.mcmc.models.latent.input.Indicator;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Linear combinations of the standardised answers, with missing cells at their column's mean. Each operation costs in
 * proportion to the observed cells.
 */
public final class Components {
    private static final int ITERATIONS = 12;

    private final List<Indicator> columns;
    private final int subjects;

    /** Each column's values, centred and of length 1, or else all 0. */
    private final double[][] standardised;

    public Components(Answers answers) {
        columns = answers.columns();
        subjects = answers.subjects().size();
        standardised = new double[columns.size()][];
        Arrays.setAll(standardised, j -> standardise(columns.get(j).values()));
    }

    private static double[] standardise(double[] values) {
        double[] result = new double[values.length];
        if (values.length > 1 && !Moments.isConstant(values)) {
            double mean = Moments.mean(values);
            double length = Math.sqrt(Moments.variance(values) * (values.length - 1));
            for (int c = 0; c < values.length; c++) {
                result[c] = (values[c] - mean) / length;
            }
        }
        return result;
    }

    /** The scores of the leading principal components, by subspace iteration. Each has a mean square of 1. */
    public double[][] principal(int count, RandomGenerator random) {
        double[][] scores = new double[count][subjects];
        for (double[] score : scores) {
            Arrays.setAll(score, i -> random.nextGaussian());
        }
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            for (int k = 0; k < count; k++) {
                double[] weights = overlaps(scores[k]);
                for (int j = 0; j < weights.length; j++) {
                    weights[j] *= columns.get(j).size();
                }
                replace(scores, k, combine(weights));
            }
        }
        return scores;
    }

    /** Uncorrelated scores with a mean square of 1, which span the combinations with these weights. */
    public double[][] scores(double[][] weights) {
        double[][] scores = new double[weights.length][subjects];
        for (int k = 0; k < scores.length; k++) {
            replace(scores, k, combine(weights[k]));
        }
        return scores;
    }

    /** Puts in what the earlier scores leave of a new one, unless that is nothing. */
    private void replace(double[][] scores, int k, double[] next) {
        for (int earlier = 0; earlier < k; earlier++) {
            Kernels.axpy(-Matrices.dot(next, scores[earlier]) / subjects, scores[earlier], next, 0, subjects);
        }
        double length = Matrices.norm(next);
        scores[k] = length > 1e-9 ? Matrices.scaled(Math.sqrt(subjects) / length, next) : scores[k];
    }

    /** The product of a score with each column. */
    public double[] overlaps(double[] score) {
        double[] overlaps = new double[standardised.length];
        for (int j = 0; j < overlaps.length; j++) {
            overlaps[j] = overlap(j, score);
        }
        return overlaps;
    }

    private double overlap(int column, double[] score) {
        int[] answering = columns.get(column).subjects();
        double[] values = standardised[column];
        double sum = 0;
        for (int c = 0; c < answering.length; c++) {
            sum += values[c] * score[answering[c]];
        }
        return sum;
    }

    /** The sum of the columns with these weights. */
    public double[] combine(double[] weights) {
        double[] score = new double[subjects];
        for (int j = 0; j < weights.length; j++) {
            if (weights[j] != 0) {
                addColumn(j, weights[j], score);
            }
        }
        return score;
    }

    private void addColumn(int column, double weight, double[] score) {
        int[] answering = columns.get(column).subjects();
        double[] values = standardised[column];
        for (int c = 0; c < answering.length; c++) {
            score[answering[c]] += weight * values[c];
        }
    }

    /** A column's correlation with each score, shrunk if need be to leave it some variance of its own. */
    double[] correlations(int column, double[][] scores) {
        double[] correlations = new double[scores.length];
        Arrays.setAll(
                correlations,
                k -> overlap(column, scores[k])
                        / Math.sqrt(3 + columns.get(column).size()));
        return Matrices.scaled(0.9 / Math.max(1, Matrices.norm(correlations)), correlations);
    }
}
