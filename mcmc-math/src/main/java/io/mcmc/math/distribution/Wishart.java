package io.mcmc.math.distribution;

import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.apache.commons.numbers.gamma.LogGamma;

/** The Wishart distribution of a positive definite matrix, whose mean is the degrees of freedom times the scale. */
public final class Wishart {
    private static final double SYMMETRY_TOLERANCE = 1e-8;

    private final double df;
    private final LowerTriangle scaleFactor;
    private final double logNormaliser;

    /**
     * A Wishart distribution of matrices of the scale's size.
     *
     * @param df above the size less 1; it need not be whole
     * @param scale symmetric and positive definite
     */
    public Wishart(double df, double[][] scale) {
        int size = scale.length;
        this.df = Checks.above(size - 1, df, "the degrees of freedom");
        scaleFactor = factorOfScale(scale);
        double logMultivariateGamma = 0.25 * size * (size - 1) * Math.log(Math.PI);
        for (int i = 0; i < size; i++) {
            logMultivariateGamma += LogGamma.value(0.5 * (df - i));
        }
        logNormaliser = df * (0.5 * size * Math.log(2) + scaleFactor.logDeterminant()) + logMultivariateGamma;
    }

    /** The log density; negative infinity unless the matrix is symmetric and positive definite. */
    public double logDensity(double[][] matrix) {
        return factor(matrix, scaleFactor.size()).map(this::logDensityOfSquare).orElse(Double.NEGATIVE_INFINITY);
    }

    private double logDensityOfSquare(LowerTriangle factor) {
        double trace = 0;
        for (double[] column : factor.columns()) {
            double[] whitened = column.clone();
            scaleFactor.solve(whitened);
            trace += Matrices.dot(whitened, whitened);
        }
        return (df - factor.size() - 1) * factor.logDeterminant() - 0.5 * trace - logNormaliser;
    }

    public double[][] sample(RandomGenerator random) {
        LowerTriangle factor = sampleFactor(random);
        return Matrices.times(factor.rows(), factor.columns());
    }

    /** The Cholesky factor of a draw, by Bartlett's decomposition. */
    LowerTriangle sampleFactor(RandomGenerator random) {
        int size = scaleFactor.size();
        double[][] standard = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < i; j++) {
                standard[i][j] = random.nextGaussian();
            }
            standard[i][i] = Math.sqrt(2 * Variates.gamma(random, 0.5 * (df - i)));
        }
        return new LowerTriangle(Matrices.times(scaleFactor.rows(), standard));
    }

    static LowerTriangle factorOfScale(double[][] scale) {
        return factor(scale, scale.length)
                .orElseThrow(() -> new IllegalArgumentException("the scale must be symmetric and positive definite"));
    }

    /** The Cholesky factor, if the matrix is symmetric and positive definite. */
    public static Optional<LowerTriangle> factor(double[][] matrix, int size) {
        for (double[] row : matrix) {
            if (matrix.length != size || row.length != size) {
                throw new IllegalArgumentException("the matrix must be " + size + " by " + size);
            }
        }
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < i; j++) {
                if (Math.abs(matrix[i][j] - matrix[j][i])
                        > SYMMETRY_TOLERANCE * Math.sqrt(matrix[i][i] * matrix[j][j])) {
                    return Optional.empty();
                }
            }
        }
        return LowerTriangle.cholesky(matrix);
    }
}
