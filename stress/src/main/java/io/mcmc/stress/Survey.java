package io.mcmc.stress;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A table of subjects by columns {@code x1}, {@code x2} and so on, made from latent scores and then spoilt in steps. */
final class Survey {
    private final RandomGenerator random;
    private final double[][] cells;

    /** Columns of unit variance with the given loadings, by column and factor, on independent normal scores. */
    Survey(RandomGenerator random, int subjects, double[][] loadings) {
        this.random = random;
        cells = new double[subjects][loadings.length];
        for (double[] row : cells) {
            double[] scores = new double[loadings[0].length];
            Arrays.setAll(scores, k -> random.nextGaussian());
            for (int j = 0; j < row.length; j++) {
                double unique = 1;
                for (int k = 0; k < scores.length; k++) {
                    row[j] += loadings[j][k] * scores[k];
                    unique -= loadings[j][k] * loadings[j][k];
                }
                row[j] += Math.sqrt(unique) * random.nextGaussian();
            }
        }
    }

    /** Blocks of columns, each with a factor of its own, all about equally strong. */
    static Survey ofBlocks(RandomGenerator random, int subjects, int blocks, int width) {
        double strength = random.nextDouble(0.65, 0.85);
        double[][] loadings = new double[blocks * width][blocks];
        for (int j = 0; j < loadings.length; j++) {
            loadings[j][j / width] = strength + random.nextDouble(-0.05, 0.05);
        }
        return new Survey(random, subjects, loadings);
    }

    /** One factor, on which every other column loads negatively. */
    static Survey ofOpposites(RandomGenerator random, int subjects, int columns) {
        double[][] loadings = new double[columns][];
        Arrays.setAll(loadings, j -> new double[] {(j % 2 == 0 ? 1 : -1) * random.nextDouble(0.75, 0.9)});
        return new Survey(random, subjects, loadings);
    }

    private Survey map(int column, DoubleUnaryOperator change) {
        for (double[] row : cells) {
            row[column] = change.applyAsDouble(row[column]);
        }
        return this;
    }

    /** Cuts every so many columns into ordered levels, at uneven places. */
    Survey cut(int levels, int every) {
        for (int j = 0; j < cells[0].length; j += every) {
            double shift = random.nextDouble(-0.6, 0.6);
            map(j, x -> Math.max(0, Math.min(levels - 1, Math.floor(x + shift + levels / 2.0))));
        }
        return this;
    }

    Survey binary() {
        return cut(2, 1);
    }

    /** Gives each column an origin and a unit of its own. */
    Survey inOddUnits() {
        for (int j = 0; j < cells[0].length; j++) {
            double unit = Math.pow(10, random.nextInt(-6, 7));
            double origin = random.nextDouble(2000);
            map(j, x -> unit * (origin + x));
        }
        return this;
    }

    /** Makes the last column nearly a copy of the one before. */
    Survey withTwins(double noise) {
        for (double[] row : cells) {
            row[row.length - 1] = row[row.length - 2] + noise * random.nextGaussian();
        }
        return this;
    }

    /** Changes a share of the cells. */
    Survey spoil(double share, DoubleUnaryOperator change) {
        for (int j = 0; j < cells[0].length; j++) {
            map(j, x -> random.nextDouble() < share ? change.applyAsDouble(x) : x);
        }
        return this;
    }

    /** Splits the subjects and the columns into halves that meet only in the first so many subjects. */
    Survey inChambers(int bridges) {
        IntBinaryOperator half = (index, count) -> 2 * index / count;
        for (int i = bridges; i < cells.length; i++) {
            for (int j = 0; j < cells[i].length; j++) {
                boolean present = half.applyAsInt(i, cells.length) == half.applyAsInt(j, cells[i].length);
                cells[i][j] = present ? cells[i][j] : Double.NaN;
            }
        }
        return this;
    }

    Problem fit(String model) {
        Problem problem = new Problem(model)
                .row(IntStream.rangeClosed(1, cells[0].length)
                        .mapToObj(j -> "x" + j)
                        .toArray());
        for (double[] row : cells) {
            problem.row(Arrays.stream(row).boxed().toArray());
        }
        return problem;
    }
}
