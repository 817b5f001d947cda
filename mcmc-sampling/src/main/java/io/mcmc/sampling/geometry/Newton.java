package io.mcmc.sampling.geometry;

import io.mcmc.api.Hessian;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import java.util.Optional;

/**
 * Where damped Newton steps ended, with the log density and its derivatives there.
 *
 * @param converged whether the last step promised no gain worth having
 */
public record Newton(double[] point, double logDensity, double[] gradient, double[][] hessian, boolean converged) {
    private static final double NEGLIGIBLE_GAIN = 1e-12;

    /** A gain this small can be lost in the rounding of a large log density, so its step is taken on trust. */
    private static final double UNCHECKED_GAIN = 1e-3;

    /** Climbs from a start for at most so many steps. */
    public static Newton climb(Hessian density, double[] start, int mostSteps) {
        double[] point = start.clone();
        double[] gradient = new double[point.length];
        double[][] hessian = new double[point.length][point.length];
        for (int steps = 0; ; steps++) {
            Interruption.check();
            double value = density.logDensity(point, gradient, hessian);
            double[] direction = direction(gradient, hessian);
            double gain = Matrices.dot(gradient, direction);
            boolean converged = gain < NEGLIGIBLE_GAIN * Math.max(1, 1e-6 * Math.abs(value));
            if (converged || steps == mostSteps || !Double.isFinite(gain)) {
                return new Newton(point, value, gradient, hessian, converged);
            }
            double length = 1;
            while (length * gain > UNCHECKED_GAIN
                    && Densities.at(density, Matrices.plus(point, length, direction)) < value + 0.1 * length * gain) {
                length /= 2;
            }
            point = Matrices.plus(point, length, direction);
        }
    }

    /** The Newton step, with as much added to the curvature as makes it an ascent. */
    private static double[] direction(double[] gradient, double[][] hessian) {
        double[] direction = gradient.clone();
        for (double ridge = 0; ridge < 1e300; ridge = Math.max(1e-12, 100 * ridge)) {
            Optional<LowerTriangle> factor = LowerTriangle.cholesky(Matrices.shifted(-1, hessian, -ridge));
            if (factor.isPresent()) {
                factor.get().solve(direction);
                factor.get().solveTranspose(direction);
                break;
            }
        }
        return direction;
    }
}
