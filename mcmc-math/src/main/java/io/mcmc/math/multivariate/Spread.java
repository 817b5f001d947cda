package io.mcmc.math.multivariate;

import io.mcmc.math.autodiff.DataMatrix;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.matrix.Matrix;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The covariance of a normal distribution, or the scale of a t, in one of the forms in which it may be given. */
final class Spread {
    /** An explicit inverse loses about as many digits as the largest variance inflation factor has. */
    private static final double MOST_INFLATION = 1e6;

    private final Form form;
    private final Matrix matrix;
    private final Matrix factor;

    enum Form {
        COVARIANCE,
        CHOLESKY,
        PRECISION
    }

    Spread(Form form, Matrix matrix) {
        if (matrix.rows() != matrix.columns()) {
            throw new IllegalArgumentException("a " + matrix + " is not square");
        }
        this.form = form;
        this.matrix = matrix;
        factor = form == Form.CHOLESKY ? matrix : matrix.cholesky();
    }

    int width() {
        return matrix.rows();
    }

    Var argument() {
        return matrix.elements();
    }

    /** Half the log determinant of the covariance; NaN if the matrix is invalid. */
    Var logVolume() {
        return factor.logDeterminantOfFactor().times(form == Form.PRECISION ? -1 : 1);
    }

    /** The squared Mahalanobis length. */
    Var squaredLength(Var deviation) {
        return knownPrecision()
                .map(precision -> DataMatrix.ofColumns(precision).quadraticForm(deviation))
                .orElseGet(() -> (form == Form.PRECISION
                                ? factor.transpose().times(deviation)
                                : factor.solveLower(deviation))
                        .square()
                        .sum());
    }

    /** With it, one product gives both the value and the gradient. */
    private Optional<double[][]> knownPrecision() {
        if (!argument().isConstant()) {
            return Optional.empty();
        }
        if (form == Form.PRECISION) {
            return Optional.of(Doubles.rows(argument().values(), width()));
        }
        return Doubles.asFactor(factor.elements().values(), width()).flatMap(Spread::accurateInverse);
    }

    private static Optional<double[][]> accurateInverse(LowerTriangle root) {
        double[][] inverse = root.inverseOfSquare();
        for (int i = 0; i < inverse.length; i++) {
            if (!(inverse[i][i] * Matrices.dot(root.rows()[i], root.rows()[i]) < MOST_INFLATION)) {
                return Optional.empty();
            }
        }
        return Optional.of(inverse);
    }

    Optional<String> fault(double[] values) {
        return JointDistribution.unless(
                root(values).isPresent(),
                switch (form) {
                    case COVARIANCE -> "has a covariance or scale matrix that is not symmetric and positive definite";
                    case CHOLESKY -> "has a Cholesky factor that is not lower triangular with a positive diagonal";
                    case PRECISION -> "has a precision matrix that is not symmetric and positive definite";
                });
    }

    /** A normal draw with mean zero. */
    double[] sample(double[] values, RandomGenerator random) {
        double[] standard = new double[width()];
        for (int i = 0; i < standard.length; i++) {
            standard[i] = random.nextGaussian();
        }
        LowerTriangle root = root(values).orElseThrow();
        if (form == Form.PRECISION) {
            root.solveTranspose(standard);
            return standard;
        }
        return Matrices.times(root.rows(), standard);
    }

    private Optional<LowerTriangle> root(double[] values) {
        return form == Form.CHOLESKY ? Doubles.asFactor(values, width()) : Doubles.cholesky(values, width());
    }
}
