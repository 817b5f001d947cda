package io.mcmc.math.likelihood;

import io.mcmc.api.Bracketed;
import io.mcmc.math.linalg.Matrices;

/**
 * Bounds a concave log likelihood by its cubic Taylor polynomial. Row i's remainder is at most c (x'd)⁴ / 24, and
 * (x'd)² ≤ ‖x‖² ‖d‖², so that of the sum is at most ‖d‖² d'Qd / 24 for a matrix Q that is made once. Outside the ball
 * in which c holds, concavity still gives an upper bound.
 */
final class Taylor implements Bracketed.Bracket {
    /** A typical bound wider than this leaves too many accept steps in doubt. */
    private static final double LOOSEST = 0.15;

    private final double[] centre;
    private final Derivatives.Ball ball;
    private final Derivatives at;
    private final double rounding;

    Taylor(double[] centre, Derivatives.Ball ball, Derivatives at) {
        this.centre = centre;
        this.ball = ball;
        this.at = at;
        rounding = 1e-8 + 1e-12 * Math.abs(at.value);
    }

    boolean isTight() {
        return centre.length * at.remainder.trace() / 24 + rounding < LOOSEST;
    }

    @Override
    public void bound(double[] point, double[] bounds) {
        double[] step = new double[centre.length];
        ball.metric().addTransposeTimes(1, Matrices.plus(point, -1, centre), step);
        double length = Math.sqrt(Matrices.dot(step, step));
        double reach = Math.min(1, ball.radius() / length);
        double linear = Matrices.dot(at.gradient, step);
        double bend = at.second.at(step) / 2 + reach * at.third.at(step) / 6;
        double error = length * length * at.remainder.at(step) * (reach * reach) * (reach * reach) / 24 + rounding;
        bounds[0] = reach < 1 ? Double.NEGATIVE_INFINITY : at.value + linear + bend - error;
        bounds[1] = at.value + linear + bend;
        bounds[2] = at.value + linear + reach * bend + error / reach;
    }
}
