package io.mcmc.models.regression.base;

import io.mcmc.api.Support;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.sampling.Bounds;
import java.util.Arrays;
import java.util.List;

/** Maps the first coordinates of a point each onto a support, with the origin at a guess, and leaves the free ones. */
record Axes(Support[] supports, double[] centres, double[] widths, int free) {
    /**
     * The coefficients' axes give whitened ones, unless a prior bounds any of them. They then give the real ones, since
     * a bound must lie along an axis.
     */
    static Axes of(Frame frame, CoefficientPrior prior, List<Extra> extras, int free, boolean bounded) {
        int size = frame.size() + extras.size();
        Axes axes = new Axes(new Support[size], new double[size], new double[size], free);
        Arrays.fill(axes.supports, Support.REAL);
        Arrays.fill(axes.widths, 1);
        for (int j = 0; bounded && j < frame.size(); j++) {
            Support support = prior.support(j);
            double sd = 1 / Matrices.norm(frame.factor().rows()[j]);
            axes.supports[j] = support;
            axes.centres[j] = Bounds.coordinate(support, inside(support, frame.origin()[j], sd));
            axes.widths[j] = support.isReal() ? sd : 1;
        }
        for (int e = 0; e < extras.size(); e++) {
            Extra extra = extras.get(e);
            axes.supports[frame.size() + e] = extra.prior().support();
            axes.centres[frame.size() + e] = extra.prior().coordinateNear(extra.guess());
        }
        return axes;
    }

    /** The guess if the support holds it, and else a place about so far inside the nearer bound. */
    static double inside(Support support, double guess, double depth) {
        if (support.contains(guess)) {
            return guess;
        }
        double bound = guess <= support.lower() ? support.lower() : support.upper();
        double step = Math.min(Math.max(depth, 1e-6 * Math.abs(bound)), (support.upper() - support.lower()) / 4);
        return guess <= support.lower() ? bound + step : bound - step;
    }

    private double coordinate(double[] point, int i) {
        return centres[i] + widths[i] * point[i];
    }

    /** Writes the values, and returns the log Jacobian of the bounds; negative infinity if a value rounds onto one. */
    double toValues(double[] point, double[] values) {
        System.arraycopy(point, supports.length, values, supports.length, free);
        double logJacobian = 0;
        for (int i = 0; i < supports.length; i++) {
            values[i] = Bounds.value(supports[i], coordinate(point, i));
            logJacobian += supports[i].contains(values[i])
                    ? Bounds.logJacobian(supports[i], coordinate(point, i))
                    : Double.NEGATIVE_INFINITY;
        }
        return logJacobian;
    }

    void toPoint(double[] values, double[] point) {
        System.arraycopy(values, supports.length, point, supports.length, free);
        for (int i = 0; i < supports.length; i++) {
            point[i] = (Bounds.coordinate(supports[i], values[i]) - centres[i]) / widths[i];
        }
    }

    /** Replaces slopes in the values by those in the point, the Jacobian's included. */
    void pullBack(double[] point, double[] gradient) {
        for (int i = 0; i < supports.length; i++) {
            gradient[i] = widths[i] * Bounds.slope(supports[i], coordinate(point, i), gradient[i]);
        }
    }
}
