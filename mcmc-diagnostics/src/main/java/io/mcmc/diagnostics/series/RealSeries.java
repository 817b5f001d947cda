package io.mcmc.diagnostics.series;

import io.mcmc.math.sample.Fourier;
import io.mcmc.math.sample.Moments;
import org.jspecify.annotations.Nullable;

/** Series of real numbers. Early lags are summed directly; one Fourier transform gives all the later ones. */
public final class RealSeries implements Series {
    /** About as many lags as cost one transform. */
    private static final int DIRECT_LAGS = 128;

    private final double[] centred;
    private final double[] means;
    private final int length;
    private final double variance;
    private double @Nullable [] allLags;

    /** Takes over an array that starts with the series end to end, and centres each in place. */
    public RealSeries(double[] values, int count, int length) {
        this.length = length;
        centred = values;
        means = new double[count];
        for (int s = 0; s < count; s++) {
            means[s] = centre(values, s * length, (s + 1) * length);
        }
        variance = sumDirectly(0);
    }

    /** One series, which is left unchanged. */
    public static RealSeries of(double[] values) {
        return new RealSeries(values.clone(), 1, values.length);
    }

    private static double centre(double[] values, int from, int to) {
        double mean = Moments.mean(values, from, to);
        for (int i = from; i < to; i++) {
            values[i] -= mean;
        }
        return mean;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public double[] means() {
        return means;
    }

    @Override
    public double autocovariance(int lag) {
        if (lag < DIRECT_LAGS) {
            return lag == 0 ? variance : sumDirectly(lag);
        }
        if (allLags == null) {
            allLags = Fourier.laggedProducts(centred, means.length, length);
        }
        return allLags[lag] / length / means.length;
    }

    private double sumDirectly(int lag) {
        double sum = 0;
        for (int s = 0; s < means.length; s++) {
            sum += Moments.dot(centred, s * length, centred, s * length + lag, length - lag);
        }
        return sum / length / means.length;
    }
}
