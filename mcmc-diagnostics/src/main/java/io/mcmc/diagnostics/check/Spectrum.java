package io.mcmc.diagnostics.check;

import io.mcmc.diagnostics.series.RealSeries;
import io.mcmc.diagnostics.series.Series;
import io.mcmc.math.sample.Moments;
import java.util.Arrays;

/** The spectral density at frequency zero, from the autoregression that Akaike's criterion picks. */
final class Spectrum {
    private static final double STRAIGHT_LINE = 1.5e-8;

    private Spectrum() {}

    /** The variance of the series' mean times its length; 0 for a constant or a straight line. */
    static double atZero(double[] values) {
        if (isStraight(values)) {
            return 0;
        }
        int n = values.length;
        Series series = RealSeries.of(values);
        double[] covariances = new double[Math.min(n - 1, (int) (10 * Math.log10(n))) + 1];
        Arrays.setAll(covariances, series::autocovariance);
        double[] coefficients = {};
        double variance = covariances[0];
        double leastCriterion = Double.POSITIVE_INFINITY;
        double density = Double.NaN;
        for (int order = 0; order < covariances.length; order++) {
            if (order > 0) {
                coefficients = extend(coefficients, covariances, variance);
                variance *= 1 - coefficients[order - 1] * coefficients[order - 1];
            }
            double criterion = n * Math.log(variance) + 2 * order;
            if (criterion < leastCriterion) {
                leastCriterion = criterion;
                double gain = 1 - Arrays.stream(coefficients).sum();
                density = variance * n / (n - order - 1) / (gain * gain);
            }
        }
        return density;
    }

    /** One step of the Levinson-Durbin recursion. The last coefficient is the partial autocorrelation. */
    private static double[] extend(double[] coefficients, double[] covariances, double variance) {
        int order = coefficients.length;
        double unexplained = covariances[order + 1];
        for (int j = 0; j < order; j++) {
            unexplained -= coefficients[j] * covariances[order - j];
        }
        double[] longer = new double[order + 1];
        longer[order] = unexplained / variance;
        for (int j = 0; j < order; j++) {
            longer[j] = coefficients[j] - longer[order] * coefficients[order - 1 - j];
        }
        return longer;
    }

    private static boolean isStraight(double[] values) {
        if (Moments.isConstant(values)) {
            return true;
        }
        double n = values.length;
        double mean = Moments.mean(values);
        double middle = (n - 1) / 2;
        double slope = 0;
        for (int i = 0; i < values.length; i++) {
            slope += (i - middle) * (values[i] - mean);
        }
        slope /= n * (n * n - 1) / 12;
        double[] residuals = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            residuals[i] = values[i] - mean - slope * (i - middle);
        }
        return Moments.sd(residuals) <= STRAIGHT_LINE * Moments.sd(values);
    }
}
