package io.mcmc.models.latent.trait;

import io.mcmc.math.distribution.StandardNormal;

/**
 * Tables of the curves that cells are made of. The rough ones are piecewise linear and only steer proposals; the
 * precise ones are piecewise quintic, and are off by less than 1e-15.
 */
final class Curves {
    /** The precise normal distribution function has a relative error under 1e-11 from minus this upwards. */
    static final double PRECISE_REACH = 6;

    private static final int PER_UNIT = 64;
    private static final int REACH = 16;
    private static final int INTERVALS = 2 * REACH * PER_UNIT;

    private static final double ROUNDER = 0x1.8p52;

    private Curves() {}

    /** Loaded only by models with probit cells. */
    static final class Normal {
        private static final int CDF_REACH = 9;
        private static final int NODES = 2 * CDF_REACH * PER_UNIT;
        private static final double[] SLOPE = new double[INTERVALS + 2];
        private static final double[] DENSITY = new double[INTERVALS + 2];
        private static final double[] CDF = new double[INTERVALS + 2];
        private static final double[] TAYLOR = new double[6 * (NODES + 1)];

        static {
            for (int i = 0; i < CDF.length; i++) {
                double t = (double) i / PER_UNIT - REACH;
                DENSITY[i] = Math.exp(StandardNormal.logDensity(t));
                CDF[i] = t > 0 && i <= INTERVALS ? 1 - CDF[INTERVALS - i] : StandardNormal.cdf(t);
                SLOPE[i] = DENSITY[i] / CDF[i];
            }
            for (int node = 0; node <= NODES; node++) {
                int i = node + (REACH - CDF_REACH) * PER_UNIT;
                double t = (double) i / PER_UNIT - REACH;
                TAYLOR[6 * node] = CDF[i];
                // The derivatives of φ are Hermite polynomials times φ.
                double older = 0;
                double derivative = DENSITY[i];
                double weight = 1;
                for (int order = 1; order < 6; order++) {
                    weight /= order * PER_UNIT;
                    TAYLOR[6 * node + order] = weight * derivative;
                    double next = -t * derivative - (order - 1) * older;
                    older = derivative;
                    derivative = next;
                }
            }
        }

        private Normal() {}

        /** Roughly φ/Φ. */
        static double slope(double t) {
            return t < -REACH ? -t : read(SLOPE, t);
        }

        static double roughDensity(double t) {
            return read(DENSITY, t);
        }

        static double roughCdf(double t) {
            return read(CDF, t);
        }

        /** Φ, by its Taylor series about the nearest node. */
        static double cdf(double t) {
            double u = (t + CDF_REACH) * PER_UNIT;
            u = u < 0 ? 0 : u > NODES ? NODES : u;
            int node = (int) (u + 0.5);
            double d = u - node;
            int at = 6 * node;
            double square = d * d;
            return TAYLOR[at]
                    + d * TAYLOR[at + 1]
                    + square * (TAYLOR[at + 2] + d * TAYLOR[at + 3] + square * (TAYLOR[at + 4] + d * TAYLOR[at + 5]));
        }
    }

    /** Loaded only by the robust model. */
    static final class Logistic {
        private static final double[] VALUE = new double[INTERVALS + 2];

        static {
            for (int i = 0; i < VALUE.length; i++) {
                VALUE[i] = 1 / (1 + Math.exp(REACH - (double) i / PER_UNIT));
            }
        }

        private Logistic() {}

        static double rough(double t) {
            return read(VALUE, t);
        }
    }

    private static double read(double[] table, double t) {
        double u = (t + REACH) * PER_UNIT;
        u = u > 0 ? (u < INTERVALS ? u : INTERVALS) : 0;
        // Rounding by addition, since converting to an int and back makes each cell wait for the one before.
        double rounded = (u - 0.5) + ROUNDER;
        int i = (int) Double.doubleToRawLongBits(rounded);
        return table[i] + (u - (rounded - ROUNDER)) * (table[i + 1] - table[i]);
    }
}
