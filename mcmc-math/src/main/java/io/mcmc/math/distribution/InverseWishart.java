package io.mcmc.math.distribution;

import java.util.random.RandomGenerator;

/** The distribution of a matrix whose inverse is Wishart. At size k its mean is {@code scale / (df - k - 1)}. */
public final class InverseWishart {
    private final Wishart ofInverse;
    private final int size;

    /** The arguments are restricted as a {@link Wishart}'s are. */
    public InverseWishart(double df, double[][] scale) {
        ofInverse = new Wishart(df, Wishart.factorOfScale(scale).inverseOfSquare());
        size = scale.length;
    }

    /** The log density; negative infinity unless the matrix is symmetric and positive definite. */
    public double logDensity(double[][] matrix) {
        return Wishart.factor(matrix, size)
                .map(factor ->
                        ofInverse.logDensity(factor.inverseOfSquare()) - 2 * (size + 1) * factor.logDeterminant())
                .orElse(Double.NEGATIVE_INFINITY);
    }

    public double[][] sample(RandomGenerator random) {
        return ofInverse.sampleFactor(random).inverseOfSquare();
    }
}
