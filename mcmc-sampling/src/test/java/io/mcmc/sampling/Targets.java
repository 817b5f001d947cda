package io.mcmc.sampling;

import io.mcmc.api.Density;
import io.mcmc.api.Gradient;
import io.mcmc.api.Quantity;
import io.mcmc.api.SingleMode;
import io.mcmc.api.Support;
import io.mcmc.api.Target;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.sampling.independence.LogWeights;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Densities whose moments and integrals are known. */
final class Targets {
    private Targets() {}

    record Plain(List<Quantity> parameters, Density density) implements Target {
        @Override
        public double logDensity(double[] point) {
            return density.logDensity(point);
        }
    }

    /** Adds a gradient by central differences. */
    record Sloped(Target target, boolean hasSingleMode) implements Target, Gradient, SingleMode {
        @Override
        public List<Quantity> parameters() {
            return target.parameters();
        }

        @Override
        public double logDensity(double[] point) {
            return target.logDensity(point);
        }

        @Override
        public double logDensity(double[] point, double[] gradient) {
            for (int i = 0; i < point.length; i++) {
                Support support = parameters().get(i).support();
                double room = Math.min(point[i] - support.lower(), support.upper() - point[i]);
                double step = 1e-6 * Math.min(room, Math.max(1, Math.abs(point[i])));
                double[] moved = point.clone();
                moved[i] = point[i] + step;
                double up = logDensity(moved);
                moved[i] = point[i] - step;
                gradient[i] = (up - logDensity(moved)) / (2 * step);
            }
            return logDensity(point);
        }
    }

    static Target real(int dimension, Density density) {
        return new Plain(
                IntStream.range(0, dimension)
                        .mapToObj(i -> Quantity.real("x" + i))
                        .toList(),
                density);
    }

    static double normal(double x, double mean, double sd) {
        return StandardNormal.logDensity((x - mean) / sd) - Math.log(sd);
    }

    /** Beta(2, 5), gamma(3, 1) mirrored below 1, and a normal that follows the first. It integrates to 1. */
    static Target bounded() {
        return new Plain(
                List.of(
                        Quantity.within("p", Support.UNIT),
                        Quantity.within("s", new Support(Double.NEGATIVE_INFINITY, 1)),
                        Quantity.real("x")),
                v -> Math.log(15 * v[0] * Math.pow(1 - v[0], 4) * (1 - v[1]) * (1 - v[1]))
                        - (1 - v[1])
                        + normal(v[2], 1000 + 70 * v[0], 10));
    }

    static Target banana() {
        return real(2, v -> normal(v[0], 1, 1) + normal(v[1], v[0] * v[0], 0.5));
    }

    /** Weight 0.7 at the origin, and 0.3 at 30 in every coordinate with a fifth of the width. */
    static Target twoModes(int dimension) {
        return real(
                dimension,
                v -> LogWeights.total(new double[] {
                    Math.log(0.7) + Arrays.stream(v).map(x -> normal(x, 0, 1)).sum(),
                    Math.log(0.3)
                            + Arrays.stream(v).map(x -> normal(x, 30, 0.2)).sum()
                }));
    }

    /** The log of an exponential variable, with its long left tail, beside standard normals. */
    static Target oneLongTail(int dimension) {
        return real(
                dimension,
                v -> v[0]
                        - Math.exp(v[0])
                        + Arrays.stream(v, 1, dimension).map(x -> -x * x / 2).sum());
    }

    /** A target on the whole line in each coordinate, with a gradient written out. */
    record Exact(List<Quantity> parameters, Function function) implements Target, Gradient {
        interface Function {
            double at(double[] point, double[] gradient);
        }

        static Exact of(int dimension, Function function) {
            return new Exact(real(dimension, point -> 0).parameters(), function);
        }

        @Override
        public double logDensity(double[] point) {
            return function.at(point, new double[point.length]);
        }

        @Override
        public double logDensity(double[] point, double[] gradient) {
            return function.at(point, gradient);
        }
    }

    /** Neal's funnel: the first coordinate is normal, and is the log variance of the others. */
    static Exact funnel(int dimension, double sd) {
        return Exact.of(dimension, (v, gradient) -> {
            double precision = Math.exp(-v[0]);
            double squares = 0;
            for (int i = 1; i < dimension; i++) {
                squares += precision * v[i] * v[i];
                gradient[i] = -precision * v[i];
            }
            gradient[0] = -v[0] / (sd * sd) + (squares - (dimension - 1)) / 2;
            return -(v[0] * v[0] / (sd * sd) + squares + (dimension - 1) * v[0]) / 2;
        });
    }
}
