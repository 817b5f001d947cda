package io.mcmc.models.changepoint.segment;

import io.mcmc.api.Density;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;

/**
 * Maps standard normal noise to a regime's parameters. It is the normal approximation, with its radius stretched so that
 * its tails fall as a t's, and each axis bent to the posterior's skew. The less that the rows pin down the linear
 * predictors, the less normal the posterior, and the more it needs of both.
 */
final class RegimeProposal {
    /** Below this variance of a linear predictor, the skew is not worth measuring. */
    private static final double SKEWED = 0.04;

    /** How many sds from the mode the skew is measured. */
    private static final double PROBE = 2.5;

    private final double[] centre;
    private final LowerTriangle factor;
    private final double freedom;
    private final double scale;
    private final double logConstant;

    /** For each axis, the mean of its two sides' widths, and half their difference. */
    private final double[] widths;

    private final double[] skews;

    /** The normal of the mirror that turns the first axis along the data's pull, in which separated rows set no bound. */
    private final double[] mirror;

    private final int coefficients;

    /** A draw, and the log of the proposal's density there. */
    record Point(double[] values, double logDensity) {}

    /**
     * For a posterior whose first {@code coefficients} coordinates are coefficients, and the rest log gaps.
     *
     * @param priorMean from which the data have pulled the mode
     */
    RegimeProposal(RegimeDensity.Quadratic fit, Density posterior, double[] priorMean, int coefficients) {
        this.coefficients = coefficients;
        centre = fit.peak();
        factor = fit.factor();
        int size = centre.length;
        double variance = 0;
        for (int i = 0; i < size; i++) {
            variance += 1 / (factor.rows()[i][i] * factor.rows()[i][i]);
        }
        freedom = 4 + size + Math.min(100.0 * size, 1 / variance);
        // In many dimensions all the mass is near one radius, which the stretch must leave in place.
        scale = 1 / stretch(Math.max(0, size - 4));
        logConstant = factor.logDeterminant() - size * (StandardNormal.LOG_NORMALISER + Math.log(scale));
        mirror = new double[size];
        factor.addTransposeTimes(1, Matrices.plus(centre, -1, priorMean), mirror);
        mirror[0] += Math.copySign(Matrices.norm(mirror), mirror[0]);
        widths = new double[size];
        skews = new double[size];
        Arrays.fill(widths, 1);
        for (int axis = 0; axis < size && variance > SKEWED; axis++) {
            double above = width(fit, posterior, axis, PROBE);
            double below = width(fit, posterior, axis, -PROBE);
            widths[axis] = (above + below) / 2;
            skews[axis] = (above - below) / 2;
        }
    }

    /** The sd of the normal that falls as far as the posterior does on one side of an axis (Geweke 1989). */
    private double width(RegimeDensity.Quadratic fit, Density posterior, int axis, double distance) {
        double[] step = new double[centre.length];
        step[axis] = distance;
        double fall = fit.logDensity() + fit.decrement() / 2 - posterior.logDensity(place(step));
        return fall > 0 ? Math.max(0.5, Math.min(3, PROBE / Math.sqrt(2 * fall))) : 1;
    }

    /** Replaces a step in sds by the point that it leads to. */
    private double[] place(double[] step) {
        double square = Matrices.dot(mirror, mirror);
        if (square > 0) {
            Kernels.axpy(-2 * Matrices.dot(mirror, step) / square, mirror, step, 0, step.length);
        }
        for (int i = step.length - 1; i >= 0; i--) {
            step[i] /= factor.rows()[i][i];
            Kernels.axpy(-step[i], factor.rows()[i], step, 0, i);
            if (i >= coefficients) {
                // The coefficients follow a gap itself, and not its logarithm.
                Kernels.axpy(step[i] - Math.expm1(step[i]), factor.rows()[i], step, 0, coefficients);
            }
        }
        Kernels.axpy(1, centre, step, 0, step.length);
        return step;
    }

    private double stretch(double square) {
        return square == 0 ? 1 : Math.sqrt(Math.expm1(square / freedom) * freedom / square);
    }

    Point at(double[] noise) {
        double square = Matrices.dot(noise, noise);
        double stretch = stretch(square);
        double[] values = new double[noise.length];
        double slopes = 1;
        for (int i = 0; i < values.length; i++) {
            double along = scale * stretch * noise[i];
            double bend = Math.sqrt(1 + along * along);
            values[i] = widths[i] * along + skews[i] * bend;
            slopes *= stretch * (widths[i] + skews[i] * along / bend);
        }
        return new Point(
                place(values), logConstant - square / 2 - square / freedom - Math.log(slopes / (stretch * stretch)));
    }
}
