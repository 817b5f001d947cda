package io.mcmc.sampling.geometry;

import io.mcmc.api.BatchDensity;
import io.mcmc.api.Density;
import io.mcmc.api.Gradient;
import io.mcmc.api.Workers;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Calls to a density in which NaN and overflow, which wild points can bring, mean zero density. */
public final class Densities {
    private Densities() {}

    public static double at(Density density, double[] point) {
        return usable(density.logDensity(point));
    }

    public static double at(Gradient density, double[] point, double[] gradient) {
        return usable(density.logDensity(point, gradient));
    }

    /** Evaluates the first {@code count} points, together if the density can. */
    public static void at(Density density, double[][] points, int count, double[] out) {
        if (density instanceof BatchDensity batch) {
            batch.logDensities(points, count, out);
            for (int i = 0; i < count; i++) {
                out[i] = usable(out[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                out[i] = at(density, points[i]);
            }
        }
    }

    /** Evaluates many points, in parallel batches. */
    public static double[] atAll(Density density, double[][] points, Workers workers) {
        int batch = 64;
        double[] values = new double[points.length];
        workers.forEach((points.length + batch - 1) / batch, part -> {
            Interruption.check();
            double[][] some = Arrays.copyOfRange(points, part * batch, Math.min(points.length, (part + 1) * batch));
            double[] out = new double[some.length];
            at(density, some, some.length, out);
            System.arraycopy(out, 0, values, part * batch, out.length);
        });
        return values;
    }

    /** Standard normal draws. */
    public static double[] noise(int dimension, RandomGenerator random) {
        double[] z = new double[dimension];
        for (int i = 0; i < dimension; i++) {
            z[i] = random.nextGaussian();
        }
        return z;
    }

    private static double usable(double logDensity) {
        return logDensity < Double.POSITIVE_INFINITY ? logDensity : Double.NEGATIVE_INFINITY;
    }
}
