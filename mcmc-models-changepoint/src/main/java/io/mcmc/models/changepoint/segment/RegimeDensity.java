package io.mcmc.models.changepoint.segment;

import io.mcmc.api.Hessian;
import io.mcmc.api.InputException;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.geometry.Newton;
import java.util.Arrays;
import java.util.Optional;

/**
 * A regime's likelihood times a normal prior. Its coordinates are such that a step of length 1 moves a typical linear
 * predictor by about 1, which is the distance over which the likelihood's curvature changes.
 *
 * @param precision the prior's
 * @param logConstant the log of the prior's density at its mean
 */
record RegimeDensity(RowModel<?> rows, double[] mean, double[][] precision, double logConstant) {
    private static final int MOST_STEPS = 300;

    /** The quadratic that matches the log density at a point, and the step from there to its peak. */
    record Quadratic(double[] point, double logDensity, LowerTriangle factor, double[] step, double decrement) {
        double[] peak() {
            return Matrices.plus(point, 1, step);
        }

        /** Laplace's approximation. */
        double logEvidence() {
            return logDensity + decrement / 2 + point.length * StandardNormal.LOG_NORMALISER - factor.logDeterminant();
        }

        double distance() {
            return Math.sqrt(Matrices.dot(step, step));
        }

        /** A few times the error of the peak's height, going by the size of the cubic term. */
        double doubt() {
            return decrement * distance();
        }
    }

    double logDensity(int from, int to, double[] point) {
        double[] deviation = Matrices.plus(point, -1, mean);
        double square = Matrices.dot(deviation, Matrices.times(precision, deviation));
        return rows.logLikelihood(from, to, point) + logConstant - square / 2;
    }

    /** Adds the prior to the likelihood's expansion, and returns the log density. */
    private double unpack(double[] point, double[] expansion, double[] gradient, double[][] curvature) {
        double[] deviation = Matrices.plus(point, -1, mean);
        double value = expansion[0] + logConstant;
        int at = 1 + point.length;
        for (int i = 0; i < point.length; i++) {
            double pull = Matrices.dot(precision[i], deviation);
            value -= pull * deviation[i] / 2;
            gradient[i] = expansion[1 + i] - pull;
            for (int j = 0; j <= i; j++) {
                curvature[i][j] = expansion[at++] + precision[i][j];
                curvature[j][i] = curvature[i][j];
            }
        }
        return value;
    }

    /** Empty if rounding or overflow has spoilt the expansion. */
    Optional<Quadratic> quadratic(double[] point, double[] expansion) {
        double[] step = new double[point.length];
        double[][] curvature = new double[point.length][point.length];
        double value = unpack(point, expansion, step, curvature);
        Optional<LowerTriangle> factor = LowerTriangle.cholesky(curvature);
        if (factor.isEmpty()) {
            return Optional.empty();
        }
        factor.get().solve(step);
        double decrement = Matrices.dot(step, step);
        factor.get().solveTranspose(step);
        return Double.isFinite(value + decrement)
                ? Optional.of(new Quadratic(point, value, factor.get(), step, decrement))
                : Optional.empty();
    }

    /** As {@link #quadratic}, for an expansion at the mode, where nothing else can be tried. */
    Quadratic atMode(double[] mode, double[] expansion) {
        return quadratic(mode, expansion)
                .orElseThrow(() -> new InputException("A regime's coefficients cannot be fitted in double precision:"
                        + " their prior is far too wide, or far from the data. Raise --B0, or use the default prior."));
    }

    /** The mode, by Newton's method from a point at which the density is not zero. */
    double[] mode(int from, int to, double[] start) {
        Hessian density = new Hessian() {
            @Override
            public double logDensity(double[] point) {
                double value = RegimeDensity.this.logDensity(from, to, point);
                return Double.isNaN(value) ? Double.NEGATIVE_INFINITY : value;
            }

            @Override
            public double logDensity(double[] point, double[] gradient) {
                return logDensity(point, gradient, new double[point.length][point.length]);
            }

            @Override
            public double logDensity(double[] point, double[] gradient, double[][] hessian) {
                double value = unpack(point, rows.expansion(from, to, point), gradient, hessian);
                Arrays.setAll(hessian, i -> Matrices.scaled(-1, hessian[i]));
                return value;
            }
        };
        return Newton.climb(density, start, MOST_STEPS).point();
    }
}
