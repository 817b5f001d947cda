package io.mcmc.models.regression.measured;

import io.mcmc.api.InputException;
import io.mcmc.api.Priors;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Svd;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;

/**
 * What makes the check loss a likelihood with the sandwich's variance. With θ the fit's coordinates in the column
 * space, the log likelihood is -loss(θ̂ + C (θ - θ̂)) / scale. Its peak stays at the classical estimate θ̂, and with
 * C = (scale H⁻¹ / τ(1 - τ))^(-1/2) its curvature C H C / scale is the inverse of the sandwich. The scale is that which
 * gives C a determinant of 1, so under equal errors C is near the identity.
 *
 * @param estimate θ̂
 * @param stretch C
 * @param meanLoss the mean check loss at the estimate, which is the working likelihood's own estimate of its scale
 */
record QuantileAdjustment(ColumnSpace space, double[] estimate, double[][] stretch, double scale, double meanLoss) {
    /**
     * Among tied responses the quantile jumps by their spacing, which no density shows. The scale allows for a standard
     * error of this share of the spacing, so that the next value is in the interval when the counts cannot rule it out.
     * Set by stress/coverage.
     */
    private static final double TIE = 0.8;

    /** A residual below this share of the least-squares residuals' size is taken as 0. */
    private static final double ZERO = 1e-7;

    /** Takes the response less its offset. */
    static QuantileAdjustment of(double[][] columns, double[] response, double tau) {
        ColumnSpace space = ColumnSpace.of(columns);
        int rows = response.length;
        int rank = space.rank();
        double[] rest = space.residuals(response);
        if (rank == 0 || rows <= rank || Matrices.norm(rest) <= 1e-13 * Matrices.norm(response)) {
            throw new InputException("The predictors fit the rows exactly, or are all 0, so nothing is left to calibrate"
                    + " the intervals by. Use other predictors, or fix the working likelihood's scale with --scale.");
        }
        double unit = Matrices.norm(rest) / Math.sqrt(rows);
        double[] standard = Matrices.scaled(1 / unit, rest);
        double[] shift = QuantileEstimate.of(space, standard, tau);
        double[] residuals = Matrices.plus(standard, -1, space.values(shift));
        double gap = gap(residuals);
        Svd sparsity = Svd.ofColumns(QuantileSandwich.inverseCurvature(space, residuals, tau, gap / 2));
        double typical = Math.exp(Arrays.stream(sparsity.values()).map(Math::log).average().orElseThrow());
        double[][] stretch = new double[rank][rank];
        for (int k = 0; k < rank; k++) {
            double[] axis = sparsity.right()[k];
            for (int j = 0; j < rank; j++) {
                Kernels.axpy(Math.sqrt(typical / sparsity.values()[k]) * axis[j], axis, stretch[j], 0, rank);
            }
        }
        double variance = tau * (1 - tau);
        double smooth = variance * typical;
        double tied = TIE * gap * Math.sqrt(variance * rows / rank);
        return new QuantileAdjustment(
                space,
                Matrices.plus(space.coordinates(response), unit, shift),
                stretch,
                unit * Math.hypot(smooth, tied),
                unit * Arrays.stream(residuals).map(r -> AsymmetricLaplace.loss(r, tau)).average().orElseThrow());
    }

    /** The distance from the fit to the nearest row that is off it. Among tied responses this is their spacing. */
    private static double gap(double[] residuals) {
        return Arrays.stream(residuals).map(Math::abs).filter(size -> size > ZERO).min().orElse(ZERO);
    }

    /** This for a new fit, and for a stored run the adjustment that it had. */
    QuantileAdjustment replayed(Priors priors) {
        double[] scales = priors.replay("calibrated scales", scale, meanLoss);
        double[][] rows = new double[stretch.length][];
        Arrays.setAll(rows, j -> priors.replay("calibrated stretch " + (j + 1), stretch[j]));
        return new QuantileAdjustment(space, priors.replay("calibrated peak", estimate), rows, scales[0], scales[1]);
    }

    /** The predictors whose check loss at given coefficients is the adjusted loss of the real ones. */
    Predictors apply(Predictors x) {
        double[][] columns = new double[x.columns().length][];
        Arrays.setAll(columns, j -> space.values(Matrices.times(stretch, space.coordinates(x.columns()[j]))));
        double[] rest = space.values(Matrices.plus(estimate, -1, Matrices.times(stretch, estimate)));
        return new Predictors(x.design(), columns, Matrices.plus(x.offset(), 1, rest), x.designRows());
    }
}
