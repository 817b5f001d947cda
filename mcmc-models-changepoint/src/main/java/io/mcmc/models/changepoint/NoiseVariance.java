package io.mcmc.models.changepoint;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.sample.Sorted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The variance of a series' errors, from least squares in short windows. Few windows hold a break, so neither steps nor
 * changes of slope inflate it. It errs low, since an inverse gamma prior forgives a variance far above its scale and
 * overrules one far below.
 */
final class NoiseVariance {
    /** A window has this many rows more than coefficients. */
    private static final int SPARE_ROWS = 2;

    /** The normal's lower quartile, in sds. A quartile of the windows allows most of them to hold a break. */
    private static final double QUARTILE = -0.6745;

    /** So many windows in a row make a stretch: about 20 rows if there is only an intercept. */
    private static final int STRETCH = 10;

    /** Where the variance is constant, the quietest stretch seldom has less than one part in this many of it. */
    private static final double QUIET = 6;

    /** What is left of a column or response below this share of its size is rounding. */
    private static final double ROUNDING = 1e-12;

    private NoiseVariance() {}

    private record Window(double squares, int freedom) {
        /** Has the variance as its lower quartile, by the Wilson-Hilferty approximation of a chi-square. */
        double quartileEstimate() {
            double spread = 2.0 / (9 * freedom);
            return squares / (freedom * Math.pow(1 - spread + QUARTILE * Math.sqrt(spread), 3));
        }
    }

    /** For a response less its offset. Empty if there are too few rows, or if every window is fitted without error. */
    static OptionalDouble of(Predictors x, double[] y) {
        int width = x.columns().length + SPARE_ROWS;
        List<Window> noisy = new ArrayList<>();
        int count = 0;
        for (int from = 0; from + width <= y.length; from += (width + 1) / 2) {
            Window window = fit(x, y, from, from + width);
            count++;
            if (window.squares > 0) {
                noisy.add(window);
            }
        }
        if (noisy.isEmpty()) {
            return OptionalDouble.empty();
        }
        double[] estimates =
                noisy.stream().mapToDouble(Window::quartileEstimate).toArray();
        double variance = Sorted.of(estimates).values()[estimates.length / 4];
        double[] plain =
                noisy.stream().mapToDouble(each -> each.squares / each.freedom).toArray();
        for (int from = 0; from + STRETCH <= plain.length; from++) {
            variance = Math.min(variance, QUIET * Moments.mean(plain, from, from + STRETCH));
        }
        // Windows of tied values would make any quantile 0, so they count only by their share.
        return OptionalDouble.of(variance * noisy.size() / count);
    }

    /** By Gram-Schmidt, which passes over columns that add nothing within the window. */
    private static Window fit(Predictors x, double[] y, int from, int to) {
        boolean intercept = x.design().hasIntercept();
        List<double[]> basis = new ArrayList<>();
        for (double[] column : x.columns()) {
            double[] rest = residuals(column, from, to, intercept && !basis.isEmpty(), basis);
            double norm = Matrices.norm(rest);
            if (norm > 0) {
                basis.add(Matrices.scaled(1 / norm, rest));
            }
        }
        double[] rest = residuals(y, from, to, intercept, basis);
        return new Window(Matrices.dot(rest, rest), to - from - basis.size());
    }

    /** What the basis leaves of some rows; all zero if that is only rounding. */
    private static double[] residuals(double[] values, int from, int to, boolean shift, List<double[]> basis) {
        double[] rest = Arrays.copyOfRange(values, from, to);
        double size = Matrices.norm(rest);
        for (int i = 0; shift && i < rest.length; i++) {
            rest[i] -= values[from];
        }
        for (double[] direction : basis) {
            rest = Matrices.plus(rest, -Matrices.dot(direction, rest), direction);
        }
        return Matrices.norm(rest) > ROUNDING * size ? rest : new double[rest.length];
    }
}
