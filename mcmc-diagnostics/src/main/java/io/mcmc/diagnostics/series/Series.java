package io.mcmc.diagnostics.series;

import io.mcmc.math.sample.Moments;

/**
 * One or more series of equal length, with the statistics of Vehtari, Gelman, Simpson, Carpenter and Buerkner (2021).
 * An instance is for one thread.
 */
public interface Series {
    int length();

    double[] means();

    /** The autocovariance at a lag below the length, dividing by the length, averaged over the series. */
    double autocovariance(int lag);

    /** The potential scale reduction; NaN if no series varies. */
    default double rhat() {
        double length = length();
        double within = autocovariance(0) * length / (length - 1);
        return within > 0 ? Math.sqrt((length - 1) / length + Moments.variance(means()) / within) : Double.NaN;
    }

    /** The effective sample size by Geyer's initial monotone sequence; NaN below three draws or if all are equal. */
    default double ess() {
        int length = length();
        double[] means = means();
        double variance = autocovariance(0);
        double within = variance * length / (length - 1);
        double overall = variance + (means.length > 1 ? Moments.variance(means) : 0);
        if (length < 3 || !(overall > 0) || Double.isInfinite(overall)) {
            return Double.NaN;
        }
        double sum = 0;
        double leastPair = Double.POSITIVE_INFINITY;
        for (int lag = 0; ; lag += 2) {
            double even = lag == 0 ? 1 : 1 - (within - autocovariance(lag)) / overall;
            double pair = even + 1 - (within - autocovariance(lag + 1)) / overall;
            if (pair <= 0 || lag >= length - 5) {
                double time = lag == 0 ? 2 : -1 + 2 * sum + (even > 0 || pair >= 0 ? even : 0);
                double draws = (double) means.length * length;
                return draws / Math.max(time, 1 / Math.log10(draws));
            }
            leastPair = Math.min(leastPair, pair);
            sum += leastPair;
        }
    }
}
