package io.mcmc.math.prior;

import io.mcmc.api.Support;
import io.mcmc.math.simd.Elementary;
import java.util.random.RandomGenerator;

/** The law of a monotone function of another law's variable. Below, x is the new variable and z the old one. */
abstract class MappedLaw implements Law {
    final Law base;
    private final boolean increasing;

    private MappedLaw(Law base, boolean increasing) {
        this.base = base;
        this.increasing = increasing;
    }

    abstract double toX(double z);

    abstract double toZ(double x);

    /** The law of {@code location + scale * z}. */
    static Law affine(Law base, double location, double scale) {
        double logScale = Elementary.log(scale);
        return new MappedLaw(base, true) {
            @Override
            double toX(double z) {
                return location + scale * z;
            }

            @Override
            double toZ(double x) {
                return (x - location) / scale;
            }

            @Override
            public double logDensity(double x) {
                return base.logDensity(toZ(x)) - logScale;
            }

            @Override
            public double slope(double x) {
                return base.slope(toZ(x)) / scale;
            }
        };
    }

    /** The law of {@code exp(z)}. */
    static Law exponential(Law base) {
        return new MappedLaw(base, true) {
            @Override
            double toX(double z) {
                return Elementary.exp(z);
            }

            @Override
            double toZ(double x) {
                return Elementary.log(x);
            }

            @Override
            public double logDensity(double x) {
                double z = toZ(x);
                return base.logDensity(z) - z;
            }

            @Override
            public double slope(double x) {
                return (base.slope(toZ(x)) - 1) / x;
            }
        };
    }

    /** The law of {@code scale / z}, for a positive z. */
    static Law reciprocal(Law base, double scale) {
        return new MappedLaw(base, false) {
            @Override
            double toX(double z) {
                return scale / z;
            }

            @Override
            double toZ(double x) {
                return scale / x;
            }

            @Override
            public double logDensity(double x) {
                double z = toZ(x);
                return Double.isInfinite(z)
                        ? Double.NEGATIVE_INFINITY
                        : base.logDensity(z) + Elementary.log(z) - Elementary.log(x);
            }

            @Override
            public double slope(double x) {
                double z = toZ(x);
                return -(z * base.slope(z) + 2) / x;
            }
        };
    }

    @Override
    public Support support() {
        double first = toX(base.support().lower());
        double second = toX(base.support().upper());
        return new Support(Math.min(first, second), Math.max(first, second));
    }

    @Override
    public double logTail(double x, boolean above) {
        return base.logTail(toZ(x), above == increasing);
    }

    @Override
    public double quantile(double logTail, boolean above) {
        return toX(base.quantile(logTail, above == increasing));
    }

    @Override
    public double sample(RandomGenerator random) {
        return toX(base.sample(random));
    }
}
