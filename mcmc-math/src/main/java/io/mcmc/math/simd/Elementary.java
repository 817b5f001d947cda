package io.mcmc.math.simd;

/**
 * The exponential and the logarithm from small tables, for hot loops. They are within 2 ulp, take a fraction of {@link
 * Math}'s time, and leave special and extreme arguments to it.
 */
public final class Elementary {
    static final double LN2_HIGH = 0x1.62e42feep-1;
    static final double LN2_LOW = 0x1.a39ef35793c76p-33;

    /** Adding this rounds a small number to an integer, and leaves it in the low bits. */
    private static final double ROUNDER = 0x1.8p52;

    private static final long ROUNDER_BITS = Double.doubleToRawLongBits(ROUNDER);
    private static final int NODES = 256;
    private static final int NODE_SHIFT = 44;

    /** The nodes of the logarithm are the numbers from here to twice this whose mantissa has 8 bits. 1 is among them. */
    private static final long FIRST_NODE = Double.doubleToRawLongBits(0.75);

    /** The bits of 2^(j/256). */
    private static final long[] ROOTS = new long[NODES];

    private static final double[] RECIPROCALS = new double[NODES];
    private static final double[] LOGS = new double[NODES];

    static {
        for (int j = 0; j < NODES; j++) {
            ROOTS[j] = Double.doubleToRawLongBits(Math.pow(2, (double) j / NODES));
            double node = Double.longBitsToDouble(FIRST_NODE + ((long) j << NODE_SHIFT));
            RECIPROCALS[j] = 1 / node;
            LOGS[j] = Math.log(node);
        }
    }

    private Elementary() {}

    /** exp(x) = 2^(m/256) exp(r), with |r| under 0.0014. */
    public static double exp(double x) {
        if (!(Math.abs(x) < 700)) {
            return Math.exp(x);
        }
        double rounded = x * (NODES / (LN2_HIGH + LN2_LOW)) + ROUNDER;
        long m = Double.doubleToRawLongBits(rounded);
        double steps = rounded - ROUNDER;
        double r = x - steps * (LN2_HIGH / NODES) - steps * (LN2_LOW / NODES);
        double power = Double.longBitsToDouble(ROOTS[(int) m & (NODES - 1)] + ((m >> 8) << 52));
        double square = r * r;
        return power + power * (r + square * (0.5 + r * (1.0 / 6) + square * (1.0 / 24)));
    }

    /** log(2^e c (1 + r)), for the nearest node c, so that |r| is under 0.002. */
    public static double log(double x) {
        if (!(x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE)) {
            return Math.log(x);
        }
        long bits = Double.doubleToRawLongBits(x);
        long nodes = (bits - FIRST_NODE + (1L << (NODE_SHIFT - 1))) >> NODE_SHIFT;
        int j = (int) nodes & (NODES - 1);
        long exponent = nodes >> 8;
        double node = Double.longBitsToDouble(FIRST_NODE + ((long) j << NODE_SHIFT));
        double r = (Double.longBitsToDouble(bits - (exponent << 52)) - node) * RECIPROCALS[j];
        double e = Double.longBitsToDouble(ROUNDER_BITS + exponent) - ROUNDER;
        double square = r * r;
        double rest = square * (r * (1.0 / 3) - 0.5 + square * (r * 0.2 - 0.25 - square * (1.0 / 6)));
        return e * (LN2_HIGH + LN2_LOW) + LOGS[j] + (r + rest);
    }
}
