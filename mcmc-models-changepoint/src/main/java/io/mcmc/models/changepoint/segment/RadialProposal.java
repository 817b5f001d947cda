package io.mcmc.models.changepoint.segment;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;

/**
 * Maps standard normal noise to a normal approximation whose radius is stretched, so that its tails fall as a t's.
 * The less that a regime's rows pin down its linear predictors, the less normal its posterior, and the heavier they are.
 */
final class RadialProposal {
    private final double[] centre;
    private final LowerTriangle factor;
    private final double freedom;
    private final double scale;
    private final double logConstant;

    RadialProposal(double[] centre, LowerTriangle factor) {
        this.centre = centre;
        this.factor = factor;
        int size = centre.length;
        double variance = 0;
        for (int i = 0; i < size; i++) {
            variance += 1 / (factor.rows()[i][i] * factor.rows()[i][i]);
        }
        freedom = 4 + 2 * size + Math.min(100.0 * size, 1 / variance);
        // In many dimensions all the mass is near one radius, which the stretch must leave in place.
        scale = 1 / stretch(Math.max(0, size - 2));
        logConstant = factor.logDeterminant() - size * (StandardNormal.LOG_NORMALISER + Math.log(scale));
    }

    private double stretch(double square) {
        return square == 0 ? 1 : Math.sqrt(Math.expm1(square / freedom) * freedom / square);
    }

    double[] point(double[] noise) {
        double[] step = Matrices.scaled(scale * stretch(Matrices.dot(noise, noise)), noise);
        factor.solveTranspose(step);
        return Matrices.plus(centre, 1, step);
    }

    /** The log density at the point that the noise maps to. */
    double logDensity(double[] noise) {
        double square = Matrices.dot(noise, noise);
        return logConstant - square / 2 - square / freedom - (noise.length - 2) * Math.log(stretch(square));
    }
}
