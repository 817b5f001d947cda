package io.mcmc.bench;

import io.mcmc.api.Gradient;
import io.mcmc.math.autodiff.Calculation;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.random.RandomStream;
import java.util.random.RandomGenerator;

/** One log density on simulated data, as a model's author would write it and as careful Java with its own gradient. */
interface Twin {
    static Twin named(String name, int rows) {
        RandomGenerator random = RandomStream.of(1, 0);
        return switch (name) {
            case "schools" -> new Schools(random);
            case "intercepts" -> new Intercepts(rows, random);
            case "garch" -> new Garch(rows, random);
            case "markov" -> new HiddenMarkov(rows, random);
            case "logit" -> new Logit(rows, random);
            default -> throw new IllegalArgumentException("There is no model " + name);
        };
    }

    static double[] normals(int count, RandomGenerator random) {
        double[] values = new double[count];
        java.util.Arrays.setAll(values, i -> random.nextGaussian());
        return values;
    }

    /** Where it is timed. */
    double[] point();

    /** The terms of the log density. */
    Var terms();

    /** Returns the log density, and writes its gradient. */
    double byHand(double[] point, double[] gradient);

    default Gradient compiled() {
        return new Calculation(terms(), point().length);
    }

    default Gradient byHand() {
        return new Gradient() {
            @Override
            public double logDensity(double[] point) {
                return byHand(point, new double[point.length]);
            }

            @Override
            public double logDensity(double[] point, double[] gradient) {
                return byHand(point, gradient);
            }
        };
    }

    /** Two codes that give different results have no ratio of speeds. */
    default void requireAgreement() {
        double[] point = point();
        double[] one = new double[point.length + 1];
        double[] other = new double[point.length + 1];
        one[point.length] = compiled().logDensity(point, one);
        other[point.length] = byHand(point, other);
        for (int i = 0; i < one.length; i++) {
            if (!(Math.abs(one[i] - other[i]) <= 1e-8 * (1 + Math.abs(other[i])))) {
                throw new IllegalStateException(
                        "Element " + i + " is " + one[i] + " compiled, and " + other[i] + " by hand");
            }
        }
    }
}
