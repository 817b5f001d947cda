package io.mcmc.diagnostics.series;

import io.mcmc.math.sample.Sorted;
import org.jspecify.annotations.Nullable;

/** Series of zeros and ones, packed into words so that a lag costs one bit count for 64 draws. */
public final class IndicatorSeries implements Series {
    /** About as many lags as cost one Fourier transform of the unpacked series. */
    private static final int PACKED_LAGS = 4096;

    private final long[][] words;
    private final double[] means;
    private final int length;
    private @Nullable Series unpacked;

    /** Whether each value is at most the bound, for series that lay end to end before sorting. */
    public IndicatorSeries(Sorted sorted, double bound, int count, int length) {
        this.length = length;
        words = new long[count][length / Long.SIZE + 2];
        means = new double[count];
        // An indicator and its complement have the same autocovariances, so the rarer one is marked.
        int upTo = sorted.countUpTo(bound);
        boolean markLower = upTo <= sorted.size() / 2;
        int[] positions = sorted.positions();
        for (int i = markLower ? 0 : upTo; i < (markLower ? upTo : positions.length); i++) {
            int series = positions[i] / length;
            int at = positions[i] % length;
            if (series < count) {
                words[series][at / Long.SIZE] |= 1L << at;
            }
        }
        for (int s = 0; s < count; s++) {
            means[s] = (double) onesBefore(words[s], length) / length;
        }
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
        if (lag >= PACKED_LAGS) {
            if (unpacked == null) {
                unpacked = unpack();
            }
            return unpacked.autocovariance(lag);
        }
        double sum = 0;
        for (int s = 0; s < words.length; s++) {
            double mean = means[s];
            double leading = onesBefore(words[s], length - lag);
            double trailing = mean * length - onesBefore(words[s], lag);
            sum += pairs(words[s], lag) - mean * (leading + trailing) + (length - lag) * mean * mean;
        }
        return sum / length / words.length;
    }

    private static int onesBefore(long[] words, int end) {
        int whole = end / Long.SIZE;
        int ones = Long.bitCount(words[whole] & ((1L << end) - 1));
        for (int i = 0; i < whole; i++) {
            ones += Long.bitCount(words[i]);
        }
        return ones;
    }

    /** How many ones have another one the lag after them. */
    private static int pairs(long[] words, int lag) {
        int skip = lag / Long.SIZE;
        int shift = lag % Long.SIZE;
        int pairs = 0;
        for (int i = 0; i + skip + 1 < words.length; i++) {
            long later = (words[i + skip] >>> shift) | (words[i + skip + 1] << 1 << (Long.SIZE - 1 - shift));
            pairs += Long.bitCount(words[i] & later);
        }
        return pairs;
    }

    private Series unpack() {
        double[] values = new double[words.length * length];
        for (int s = 0; s < words.length; s++) {
            for (int i = 0; i < length; i++) {
                values[s * length + i] = (int) (words[s][i / Long.SIZE] >>> i) & 1;
            }
        }
        return new RealSeries(values, words.length, length);
    }
}
