package io.mcmc.models.regression.multilevel;

import io.mcmc.api.GroupTerm;
import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import io.mcmc.math.distribution.InverseWishart;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import io.mcmc.models.regression.base.ScalarPrior;
import io.mcmc.sampling.Bounds;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.apache.commons.numbers.gamma.LogBeta;
import org.jspecify.annotations.Nullable;

/**
 * The covariance V = Λ Λ' of one term's effects, with its prior. Its coordinates are an unbounded one for each sd, and
 * then the inverse tanh of each canonical partial correlation (Lewandowski, Kurowicka and Joe 2009). Its values are the
 * sds, and then the correlations.
 */
final class Covariance {
    private final int width;
    private final boolean correlated;
    private final ScalarPrior[] sds;
    private final double[] centres;
    private final double lkj;
    private final @Nullable InverseWishart wishart;
    private final double lkjConstant;

    /** With an inverse Wishart prior, the sds' own priors must be flat and {@code lkj} 1. */
    Covariance(ScalarPrior[] sds, double[] guesses, boolean correlated, double lkj, Optional<InverseWishart> wishart) {
        width = sds.length;
        this.correlated = correlated;
        this.sds = sds;
        this.lkj = lkj;
        this.wishart = wishart.orElse(null);
        centres = new double[width];
        Arrays.setAll(centres, i -> sds[i].coordinateNear(guesses[i]));
        double sum = 0;
        for (int j = 0; j < width && correlated && wishart.isEmpty(); j++) {
            sum -= (width - 1 - j)
                    * ((2 * shape(j) - 1) * Math.log(2) + (j < width - 1 ? LogBeta.value(shape(j), shape(j)) : 0));
        }
        lkjConstant = sum;
    }

    /** Under LKJ the partial correlations of a column are symmetric beta variables on (-1, 1), of this shape. */
    private double shape(int column) {
        return lkj + (width - 2 - column) / 2.0;
    }

    int size() {
        return correlated ? width * (width + 1) / 2 : width;
    }

    /** The place of the correlation of columns j &lt; i. */
    private int pair(int i, int j) {
        return width + j * (2 * width - j - 1) / 2 + i - j - 1;
    }

    List<Quantity> quantities(GroupTerm term) {
        Quantity[] quantities = new Quantity[size()];
        List<String> names = term.columnNames();
        for (int i = 0; i < width; i++) {
            quantities[i] = Quantity.within("sd_" + term.group() + "[" + names.get(i) + "]", sds[i].support());
            for (int j = 0; j < i && correlated; j++) {
                quantities[pair(i, j)] = Quantity.within(
                        "cor_" + term.group() + "[" + names.get(j) + "," + names.get(i) + "]", new Support(-1, 1));
            }
        }
        return List.of(quantities);
    }

    /** Writes Λ for the coordinates from a place on, and returns their log prior density. */
    double factor(double[] point, int at, double[][] lambda) {
        double logPrior = lkjConstant;
        for (int i = 0; i < width; i++) {
            double sd = Bounds.value(sds[i].support(), centres[i] + point[at + i]);
            logPrior += sds[i].logDensityAt(centres[i] + point[at + i])
                    + (wishart == null ? 0 : Math.log(2) + width * Math.log(sd));
            double left = sd;
            for (int j = 0; j < i && correlated; j++) {
                double coordinate = point[at + pair(i, j)];
                lambda[i][j] = left * Math.tanh(coordinate);
                left /= Math.cosh(coordinate);
                logPrior -= 2 * shape(j) * Math.log(Math.cosh(coordinate));
            }
            lambda[i][i] = left;
        }
        return wishart == null
                ? logPrior
                : logPrior + wishart.logDensity(Matrices.times(lambda, Matrices.transpose(lambda)));
    }

    /** Writes the slopes of the log prior plus a function of Λ, given that function's slopes in Λ, by central differences. */
    void slopes(double[] point, int at, double[][] inLambda, double[] gradient) {
        double step = 1e-5;
        double[] moved = Arrays.copyOfRange(point, at, at + size());
        double[][] lambda = new double[width][width];
        for (int c = 0; c < moved.length; c++) {
            gradient[at + c] = 0;
            for (int sign = -1; sign <= 1; sign += 2) {
                moved[c] = point[at + c] + sign * step;
                double value = factor(moved, 0, lambda);
                for (int i = 0; i < width; i++) {
                    value += Matrices.dot(lambda[i], inLambda[i]);
                }
                gradient[at + c] += sign * value / (2 * step);
            }
            moved[c] = point[at + c];
        }
    }

    void toValues(double[][] lambda, double[] values, int at) {
        for (int i = 0; i < width; i++) {
            values[at + i] = Matrices.norm(lambda[i]);
            for (int j = 0; j < i && correlated; j++) {
                values[at + pair(i, j)] = Matrices.dot(lambda[i], lambda[j]) / values[at + i] / values[at + j];
            }
        }
    }

    /** Λ, from the values that start at a place. */
    double[][] ofValues(double[] values, int at) {
        double[][] lambda = new double[width][width];
        for (int i = 0; i < width; i++) {
            double left = 1;
            for (int j = 0; j < i && correlated; j++) {
                lambda[i][j] = (values[at + pair(i, j)] - Kernels.scalar().dot(lambda[i], lambda[j], j)) / lambda[j][j];
                left -= lambda[i][j] * lambda[i][j];
            }
            lambda[i][i] = Math.sqrt(Math.max(left, 1e-16));
        }
        Arrays.setAll(lambda, i -> Matrices.scaled(values[at + i], lambda[i]));
        return lambda;
    }

    /** Replaces the values that start at a place by their coordinates. */
    void toCoordinates(double[] values, int at) {
        double[][] lambda = ofValues(values, at);
        for (int i = 0; i < width; i++) {
            values[at + i] = Bounds.coordinate(sds[i].support(), values[at + i]) - centres[i];
            for (int j = 0; j < i && correlated; j++) {
                double rest = Matrices.norm(Arrays.copyOfRange(lambda[i], j + 1, i + 1));
                double ratio = Math.abs(lambda[i][j]) / rest;
                values[at + pair(i, j)] = Math.copySign(Math.log(ratio + Math.sqrt(1 + ratio * ratio)), lambda[i][j]);
            }
        }
    }

    /** A draw of Λ from the prior. */
    double[][] sample(RandomGenerator random) {
        if (wishart != null) {
            return LowerTriangle.cholesky(wishart.sample(random)).orElseThrow().rows();
        }
        double[][] lambda = new double[width][width];
        for (int i = 0; i < width; i++) {
            double left = sds[i].sampler().orElseThrow().applyAsDouble(random);
            for (int j = 0; j < i && correlated; j++) {
                double partial = 2 * Variates.beta(random, shape(j), shape(j)) - 1;
                lambda[i][j] = left * partial;
                left *= Math.sqrt(1 - partial * partial);
            }
            lambda[i][i] = left;
        }
        return lambda;
    }
}
