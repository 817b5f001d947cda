package io.mcmc.math.sample;

/** Sample moments, computed about the first value so that a large mean costs no digits and a constant is exact. */
public final class Moments {
    private static final double SAFE_VARIANCE = 1e-200;

    private Moments() {}

    public static double mean(double[] values) {
        return mean(values, 0, values.length);
    }

    public static double mean(double[] values, int from, int to) {
        double origin = values[from];
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += values[i] - origin;
        }
        return origin + sum / (to - from);
    }

    /** The variance, dividing by one less than the count. */
    public static double variance(double[] values) {
        double mean = mean(values);
        double sum = 0;
        for (double value : values) {
            sum += (value - mean) * (value - mean);
        }
        return sum / (values.length - 1);
    }

    /** The root of the {@link #variance}, also where that itself would overflow or underflow. */
    public static double sd(double[] values) {
        double variance = variance(values);
        if (variance > SAFE_VARIANCE && variance < 1 / SAFE_VARIANCE) {
            return Math.sqrt(variance);
        }
        double[] scaled = values.clone();
        int exponent = scaleToOne(scaled);
        return Math.scalb(Math.sqrt(variance(scaled)), exponent);
    }

    /** Divides the values by the power of two that brings the largest near 1, and returns its exponent. */
    public static int scaleToOne(double[]... series) {
        double largest = 0;
        for (double[] values : series) {
            for (double value : values) {
                largest = Math.max(largest, Math.abs(value));
            }
        }
        int exponent = Math.getExponent(largest);
        double factor = Math.scalb(1.0, -exponent);
        for (double[] values : series) {
            for (int i = 0; i < values.length; i++) {
                values[i] *= factor;
            }
        }
        return exponent;
    }

    public static boolean isConstant(double[] values) {
        for (double value : values) {
            if (value != values[0]) {
                return false;
            }
        }
        return true;
    }

    /** The sum of products of two runs of values. Four partial sums let the additions overlap. */
    public static double dot(double[] a, int aFrom, double[] b, int bFrom, int length) {
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        int i = 0;
        for (; i < length - 3; i += 4) {
            s0 += a[aFrom + i] * b[bFrom + i];
            s1 += a[aFrom + i + 1] * b[bFrom + i + 1];
            s2 += a[aFrom + i + 2] * b[bFrom + i + 2];
            s3 += a[aFrom + i + 3] * b[bFrom + i + 3];
        }
        for (; i < length; i++) {
            s0 += a[aFrom + i] * b[bFrom + i];
        }
        return (s0 + s1) + (s2 + s3);
    }
}
