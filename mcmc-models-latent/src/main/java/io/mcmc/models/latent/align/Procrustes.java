package io.mcmc.models.latent.align;

import io.mcmc.api.Draws;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;

/**
 * Finds, for each draw, the orthogonal map that brings its loadings nearest to their common mean (Aßmann, Boysen-Hogrefe
 * and Pape 2016). That mean is then turned to a simple structure, which fixes the factors' order and signs.
 */
final class Procrustes {
    private static final double TOLERANCE = 1e-8;
    private static final int MOST_ITERATIONS = 200;

    /** Loadings are read again at each pass if there are more than this many values. */
    private static final long MOST_HELD = 1 << 25;

    private final Draws draws;
    private final FactorGroup group;
    private final int factors;
    private final int rows;
    private final int count;
    private final double[][][] held;
    private final double[][][] maps;

    private Procrustes(Draws draws, FactorGroup group) {
        this.draws = draws;
        this.group = group;
        factors = group.size();
        rows = group.loadings().length;
        count = Chains.total(draws);
        held = new double[(long) factors * rows * count <= MOST_HELD ? rows : 0][][];
        Arrays.setAll(held, this::read);
        maps = new double[factors][factors][count];
    }

    /** The weight of each sampled factor in each aligned one, for each draw of the chains end to end. */
    static double[][][] maps(Draws draws, FactorGroup group) {
        return new Procrustes(draws, group).solve();
    }

    private double[][] read(int row) {
        double[][] values = new double[factors][];
        for (int k = 0; k < factors; k++) {
            values[k] = Matrices.scaled(1 / group.units()[row], Chains.pooled(draws.values(group.loadings()[row][k])));
        }
        return values;
    }

    private double[][] row(int row) {
        return held.length > 0 ? held[row] : read(row);
    }

    private double[][][] solve() {
        double[][] target = new double[factors][rows];
        for (int j = 0; j < rows; j++) {
            double[][] values = row(j);
            for (int k = 0; k < factors; k++) {
                target[k][j] = values[k][count - 1];
            }
        }
        double movement = 1;
        for (int iteration = 0; iteration < MOST_ITERATIONS && movement >= TOLERANCE; iteration++) {
            aimAt(target);
            movement = average(target);
        }
        Orthogonal.simplify(target);
        aimAt(target);
        return maps;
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
