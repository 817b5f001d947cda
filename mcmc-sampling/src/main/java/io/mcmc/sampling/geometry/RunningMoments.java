package io.mcmc.sampling.geometry;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import java.util.Optional;

/** Running weighted means, variances and, if asked for, covariances of points. */
public final class RunningMoments {
    private final double[] mean;
    private final double[] squares;
    private final double[][] products;
    private double weight;

    public RunningMoments(int dimension, boolean withCovariances) {
        mean = new double[dimension];
        squares = new double[dimension];
        products = new double[withCovariances ? dimension : 0][dimension];
    }

    public void add(double[] point, double pointWeight) {
        if (pointWeight == 0) {
            return;
        }
        double[] gap = Matrices.plus(point, -1, mean);
        double share = pointWeight / (weight + pointWeight);
        double spread = weight * share;
        weight += pointWeight;
        for (int i = 0; i < mean.length; i++) {
            mean[i] += share * gap[i];
            squares[i] += spread * gap[i] * gap[i];
        }
        for (int i = 0; i < products.length; i++) {
            Kernels.axpy(spread * gap[i], gap, products[i], 0, gap.length);
        }
    }

    public double weight() {
        return weight;
    }

    public double[] mean() {
        return mean.clone();
    }

    public double variance(int index) {
        return squares[index] / weight;
    }

    /** The covariance matrix, with its correlations shrunk as if by so much more weight of uncorrelated points. */
    public double[][] covariance(double priorWeight) {
        double[][] covariance = Matrices.shifted(1 / (weight + priorWeight), products, 0);
        for (int i = 0; i < covariance.length; i++) {
            covariance[i][i] = variance(i);
        }
        return covariance;
    }

    /** The ellipse of {@link #covariance}, or of the variances if those are all that is kept; empty if it is flat. */
    public Optional<Ellipse> ellipse(double priorWeight) {
        if (products.length > 0) {
            return Ellipse.ofCovariance(mean, covariance(priorWeight));
        }
        double[] scales = new double[mean.length];
        for (int i = 0; i < scales.length; i++) {
            scales[i] = Math.sqrt(variance(i));
            if (!(scales[i] > 0 && scales[i] < Double.POSITIVE_INFINITY)) {
                return Optional.empty();
            }
        }
        return Optional.of(Ellipse.diagonal(mean, scales));
    }
}
