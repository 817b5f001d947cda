package io.mcmc.models.latent.sampler;

import io.mcmc.api.Density;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Elementary;
import io.mcmc.math.simd.Kernels;
import io.mcmc.models.latent.trait.Coefficients;
import io.mcmc.models.latent.trait.LinkParameters;
import io.mcmc.models.latent.trait.Traits;
import io.mcmc.sampling.move.Slice;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;

/**
 * The likelihood of complete continuous data with the scores integrated out. It sees the data only through their
 * cross-products S, so its cost does not grow with the subjects. A point holds lanes of loadings, the first being
 * intercepts of 0, and then each column's log variance.
 */
final class Marginal implements Density {
    private final Coefficients prior;
    private final LinkParameters links;
    private final int subjects;
    private final int columns;
    private final int factors;
    private final double[][] products;
    private final double[] shapes;

    /** W = Λ'Ψ⁻¹, and W S. */
    private final double[][] weights;

    private final double[][] weighted;

    /** Over the columns that have weights: the scores' covariance V given them, and W S W'. */
    private final double[][] covariance;

    private final double[][] explained;

    /**
     * Prepares for one chain.
     *
     * @param products S, which the caller may change between sweeps
     */
    Marginal(Traits traits, Coefficients ofLoadings, double[][] products) {
        this.products = products;
        prior = ofLoadings;
        links = traits.links();
        subjects = traits.layout().subjects();
        columns = traits.layout().columns();
        factors = traits.layout().factors();
        shapes = new double[columns];
        Arrays.setAll(
                shapes, j -> links.shape(j) - traits.answers().columns().get(j).size() / 2.0);
        weights = new double[factors][columns];
        weighted = new double[factors][columns];
        covariance = new double[factors][factors];
        explained = new double[factors][factors];
    }

    private int loading(int factor, int column) {
        return (factor + 1) * columns + column;
    }

    private int logVariance(int column) {
        return (factors + 1) * columns + column;
    }

    /** The log likelihood, less the terms that depend on the variances alone. */
    @Override
    public double logDensity(double[] point) {
        weighAll(point);
        double sum = -subjects * Elementary.log(condition(point));
        for (int k = 0; k < factors; k++) {
            sum += Matrices.dot(covariance[k], explained[k]);
        }
        return sum / 2;
    }

    /** The whole log posterior density, up to a constant. */
    double logPosterior(double[] point) {
        double sum = logDensity(point) + prior.logDensity(point);
        for (int j = 0; j < columns; j++) {
            double log = point[logVariance(j)];
            sum -= links.shape(j) * log + (links.scale(j) + products[j][j] / 2) * Math.exp(-log);
        }
        return sum;
    }

    private void weighAll(double[] point) {
        for (int k = 0; k < factors; k++) {
            Arrays.fill(weights[k], 0);
            Arrays.fill(weighted[k], 0);
        }
        for (int j = 0; j < columns; j++) {
            weigh(point, j, Elementary.exp(-point[logVariance(j)]));
        }
    }

    /** Gives a column a new precision; 0 leaves it out. */
    private void weigh(double[] point, int column, double precision) {
        for (int k = 0; k < factors; k++) {
            double weight = precision * point[loading(k, column)];
            Kernels.axpy(weight - weights[k][column], products[column], weighted[k], 0, columns);
            weights[k][column] = weight;
        }
    }

    /** Finds V and W S W', and returns the determinant of V's inverse. */
    private double condition(double[] point) {
        for (int k = 0; k < factors; k++) {
            for (int l = 0; l <= k; l++) {
                double precision = k == l ? 1 : 0;
                double product = 0;
                for (int j = 0; j < columns; j++) {
                    precision += weights[k][j] * point[loading(l, j)];
                    product += weights[k][j] * weighted[l][j];
                }
                covariance[k][l] = precision;
                covariance[l][k] = precision;
                explained[k][l] = product;
                explained[l][k] = product;
            }
        }
        return invert(covariance);
    }

    /** Inverts a positive definite matrix in place by Gauss-Jordan steps, and returns its determinant. */
    private static double invert(double[][] matrix) {
        double determinant = 1;
        for (int pivot = 0; pivot < matrix.length; pivot++) {
            double[] row = matrix[pivot];
            double reciprocal = 1 / row[pivot];
            determinant *= row[pivot];
            row[pivot] = 1;
            for (int l = 0; l < row.length; l++) {
                row[l] *= reciprocal;
            }
            for (int k = 0; k < matrix.length; k++) {
                if (k != pivot) {
                    double multiple = matrix[k][pivot];
                    matrix[k][pivot] = 0;
                    for (int l = 0; l < row.length; l++) {
                        matrix[k][l] -= multiple * row[l];
                    }
                }
            }
        }
        return determinant;
    }

    /** Draws each column's loadings and variance in turn, from its regression on the other columns. */
    void sweep(double[] point, RandomGenerator random) {
        weighAll(point);
        Regression regression = new Regression(point);
        for (int j = 0; j < columns; j++) {
            weigh(point, j, 0);
            condition(point);
            regression.draw(j, random);
            weigh(point, j, Elementary.exp(-point[logVariance(j)]));
        }
    }

    /**
     * One column given the others. With G = V W, M = G S G' and h = G S_j, its cells are normal with the variance
     * λ'Vλ + ψ, and their sum of squares is S_jj - 2 λ'h + λ'Mλ.
     */
    private final class Regression implements DoubleUnaryOperator {
        private final double[] point;
        private final double[][] squares = new double[factors][factors];
        private final double[] row = new double[factors];
        private final double[] overlaps = new double[factors];
        private int column;
        private int place;
        private double width;

        /** The variance and the sum of squares, as polynomials in the change of one loading. */
        private final double[] variance = new double[3];

        private final double[] residual = new double[3];

        Regression(double[] point) {
            this.point = point;
        }

        void draw(int j, RandomGenerator random) {
            column = j;
            for (int k = 0; k < factors; k++) {
                overlaps[k] = 0;
                for (int l = 0; l < factors; l++) {
                    overlaps[k] += covariance[k][l] * weighted[l][j];
                    row[l] = Matrices.dot(covariance[k], explained[l]);
                }
                for (int l = 0; l < factors; l++) {
                    squares[k][l] = Matrices.dot(row, covariance[l]);
                }
            }
            for (int k = 0; k <= factors; k++) {
                place = k < factors ? loading(k, j) : logVariance(j);
                if (k == factors || !prior.fixed()[place]) {
                    expand(k);
                    width = k < factors
                            ? 1 / Math.sqrt(2 * squares[k][k] + 0.2 * subjects + prior.precision()[place])
                            : 4 / Math.sqrt(subjects + 2 * shapes[j]);
                    point[place] += width * Slice.distance(this, applyAsDouble(0), random);
                }
            }
        }

        private void expand(int factor) {
            variance[0] = factor < factors ? Elementary.exp(point[logVariance(column)]) : 0;
            residual[0] = products[column][column];
            for (int k = 0; k < factors; k++) {
                double ofVariance = 0;
                double ofResidual = -overlaps[k];
                for (int l = 0; l < factors; l++) {
                    ofVariance += covariance[k][l] * point[loading(l, column)];
                    ofResidual += squares[k][l] * point[loading(l, column)];
                }
                variance[0] += ofVariance * point[loading(k, column)];
                residual[0] += (ofResidual - overlaps[k]) * point[loading(k, column)];
                if (k == factor) {
                    variance[1] = 2 * ofVariance;
                    variance[2] = covariance[k][k];
                    residual[1] = 2 * ofResidual;
                    residual[2] = squares[k][k];
                }
            }
        }

        @Override
        public double applyAsDouble(double distance) {
            double change = width * distance;
            double value = point[place] + change;
            if (place == logVariance(column)) {
                double own = Elementary.exp(value);
                return logLikelihood(variance[0] + own, residual[0])
                        - shapes[column] * value
                        - links.scale(column) / own;
            }
            if (!prior.allows(place, value)) {
                return Double.NEGATIVE_INFINITY;
            }
            double gap = value - prior.mean()[place];
            return logLikelihood(
                            variance[0] + change * (variance[1] + change * variance[2]),
                            residual[0] + change * (residual[1] + change * residual[2]))
                    - 0.5 * prior.precision()[place] * gap * gap;
        }

        private double logLikelihood(double cellVariance, double sumOfSquares) {
            return -0.5 * (subjects * Elementary.log(cellVariance) + sumOfSquares / cellVariance);
        }
    }
}
