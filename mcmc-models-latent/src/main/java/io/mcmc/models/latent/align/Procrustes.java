package io.mcmc.models.latent.align;

import io.mcmc.api.Draws;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Finds, for each draw, the orthogonal map that brings its loadings nearest to their common mean (Aßmann, Boysen-Hogrefe
 * and Pape 2016). That mean is then turned to a simple structure, which fixes the factors' order and signs. Where
 * that is a close call, it follows the {@link Landmarks}, so that all seeds agree.
 */
final class Procrustes {
    private static final double TOLERANCE = 1e-8;
    private static final int MOST_ITERATIONS = 200;

    /** Loadings are read again at each pass if there are more than this many values. */
    private static final long MOST_HELD = 1 << 25;

    /** The draws that show how close a call is. */
    private static final int SAMPLE = 1000;

    private final IntFunction<double[][]> reader;
    private final int factors;
    private final int rows;
    private final int count;
    private final double[][][] held;
    private final double[][][] maps;

    /** The reader gives one column's standardised loadings, by factor and draw. */
    private Procrustes(IntFunction<double[][]> reader, int rows, int factors, int count) {
        this.reader = reader;
        this.rows = rows;
        this.factors = factors;
        this.count = count;
        held = new double[(long) factors * rows * count <= MOST_HELD ? rows : 0][][];
        Arrays.setAll(held, reader);
        maps = new double[factors][factors][count];
    }

    /** The weight of each sampled factor in each aligned one, for each draw of the chains end to end. */
    static double[][][] maps(Draws draws, FactorGroup group) {
        return new Procrustes(
                        row -> read(draws, group, row), group.loadings().length, group.size(), Chains.total(draws))
                .solve(group.landmarks());
    }

    private static double[][] read(Draws draws, FactorGroup group, int row) {
        double[][] values = new double[group.size()][];
        for (int k = 0; k < values.length; k++) {
            values[k] = Matrices.scaled(1 / group.units()[row], Chains.pooled(draws.values(group.loadings()[row][k])));
        }
        return values;
    }

    private double[][] row(int row) {
        return held.length > 0 ? held[row] : reader.apply(row);
    }

    private double[][][] solve(Optional<Landmarks> given) {
        if (given.isEmpty()) {
            aimAt(simpleMean(lastDraw()));
            return maps;
        }
        Landmarks landmarks = given.get();
        double[][] mean = simpleMean(landmarks.guess());
        aimAt(mean);
        Ties ties = new Ties(mean, sample());
        double looseness = ties.inRotation();
        double facing = ties.inFacing();
        if (looseness > 0 || facing > 0 || ties.inSignOrOrder()) {
            double[][][] pilot = landmarks.pilot();
            double[][] reference =
                    new Procrustes(row -> pilot[row], rows, factors, pilot[0][0].length).simpleMean(landmarks.guess());
            double[][] matched = Orthogonal.matchedTo(mean, reference);
            double[][] turned = Orthogonal.turnedTo(mean, reference);
            aimAt(blend(blend(matched, turned, looseness), reference, facing));
        }
        return maps;
    }

    private double[][] lastDraw() {
        double[][] loadings = new double[factors][rows];
        for (int j = 0; j < rows; j++) {
            double[][] values = row(j);
            for (int k = 0; k < factors; k++) {
                loadings[k][j] = values[k][count - 1];
            }
        }
        return loadings;
    }

    private static double[][] blend(double[][] from, double[][] to, double share) {
        double[][] blend = new double[from.length][];
        Arrays.setAll(blend, k -> Matrices.plus(Matrices.scaled(1 - share, from[k]), share, to[k]));
        return blend;
    }

    private double[][] simpleMean(double[][] guess) {
        double[][] target = Arrays.stream(guess).map(double[]::clone).toArray(double[][]::new);
        double movement = 1;
        for (int iteration = 0; iteration < MOST_ITERATIONS && movement >= TOLERANCE; iteration++) {
            aimAt(target);
            movement = average(target);
        }
        Orthogonal.simplify(target);
        return target;
    }

    /** Evenly spaced draws under the present maps, by draw, factor and column. */
    private double[][][] sample() {
        double[][][] sample = new double[Math.min(SAMPLE, count)][factors][rows];
        for (int j = 0; j < rows; j++) {
            double[][] values = row(j);
            for (int s = 0; s < sample.length; s++) {
                int draw = s * (count / sample.length);
                for (int k = 0; k < factors; k++) {
                    for (int l = 0; l < factors; l++) {
                        sample[s][l][j] += values[k][draw] * maps[k][l][draw];
                    }
                }
            }
        }
        return sample;
    }

    private void aimAt(double[][] target) {
        for (double[][] from : maps) {
            for (double[] weights : from) {
                Arrays.fill(weights, 0);
            }
        }
        for (int j = 0; j < rows; j++) {
            double[][] values = row(j);
            for (int k = 0; k < factors; k++) {
                for (int l = 0; l < factors; l++) {
                    Kernels.axpy(target[l][j], values[k], maps[k][l], 0, count);
                }
            }
        }
        double[][] map = new double[factors][factors];
        for (int draw = 0; draw < count; draw++) {
            makeOrthogonal(draw, map);
        }
    }

    private void makeOrthogonal(int draw, double[][] map) {
        for (int k = 0; k < factors; k++) {
            for (int l = 0; l < factors; l++) {
                map[k][l] = maps[k][l][draw];
            }
        }
        Orthogonal.makeNearest(map);
        for (int k = 0; k < factors; k++) {
            for (int l = 0; l < factors; l++) {
                maps[k][l][draw] = map[k][l];
            }
        }
    }

    /** Replaces the target by the mean of the mapped loadings, and returns the largest change. */
    private double average(double[][] target) {
        double movement = 0;
        for (int j = 0; j < rows; j++) {
            double[][] values = row(j);
            for (int l = 0; l < factors; l++) {
                double mean = 0;
                for (int k = 0; k < factors; k++) {
                    mean += Kernels.scalar().dot(values[k], maps[k][l], count) / count;
                }
                movement = Math.max(movement, Math.abs(mean - target[l][j]));
                target[l][j] = mean;
            }
        }
        return movement;
    }
}
