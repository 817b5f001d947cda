package io.mcmc.sampling.breaks;

import io.mcmc.math.sample.Moments;
import java.util.ArrayList;
import java.util.List;

/**
 * A quick stand-in for a costly evidence, for {@link Segments#screening}. It watches series whose mean or spread changes
 * at a break, such as the rows' scores at a fit without breaks, and takes each as normal.
 */
public final class SignalEvidence implements SegmentEvidence {
    /** How many rows' worth of the usual spread each segment is given, so that a few equal values are no marvel. */
    private static final double PRIOR_ROWS = 4;

    private final List<double[]> sums = new ArrayList<>();
    private final List<double[]> squares = new ArrayList<>();

    /** Takes series of one length. */
    public SignalEvidence(double[][] signals) {
        for (double[] signal : signals) {
            double jitter = 0;
            for (int i = 1; i < signal.length; i++) {
                jitter += (signal[i] - signal[i - 1]) * (signal[i] - signal[i - 1]);
            }
            if (jitter > 0 && Double.isFinite(jitter)) {
                add(signal, Math.sqrt(2 * signal.length / jitter));
            }
        }
    }

    private void add(double[] signal, double scale) {
        double centre = Moments.mean(signal);
        double[] sum = new double[signal.length + 1];
        double[] square = new double[signal.length + 1];
        for (int i = 0; i < signal.length; i++) {
            double value = scale * (signal[i] - centre);
            sum[i + 1] = sum[i] + value;
            square[i + 1] = square[i] + value * value;
        }
        sums.add(sum);
        squares.add(square);
    }

    /** An empty segment has evidence 1. */
    @Override
    public double logEvidence(int from, int to) {
        int count = to - from;
        double logs = 0;
        for (int i = 0; count > 0 && i < sums.size(); i++) {
            double sum = sums.get(i)[to] - sums.get(i)[from];
            double scatter = Math.max(0, squares.get(i)[to] - squares.get(i)[from] - sum * sum / count);
            logs += Math.log((scatter + PRIOR_ROWS) / (count + PRIOR_ROWS));
        }
        return -((count + PRIOR_ROWS) * logs + sums.size() * Math.log(count + 1.0)) / 2;
    }
}
