package io.mcmc.math.multivariate;

import io.mcmc.math.autodiff.Var;
import io.mcmc.math.graph.ScalarFunction;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The distribution of one of several categories, counted from 0. */
abstract class Outcome extends JointDistribution {
    private final int categories;

    Outcome(String name, int categories, Var... arguments) {
        super(name, 1, arguments);
        if (categories < 2) {
            throw new IllegalArgumentException(name + " needs at least 2 categories");
        }
        this.categories = categories;
    }

    /** @param index a category, or one past the last for a variate that is none */
    abstract Var logProbability(Var index);

    /** Of each category, at valid arguments. */
    abstract double[] probabilities(double[][] arguments);

    @Override
    public final boolean isDiscrete() {
        return true;
    }

    @Override
    final Var logDensityOf(Var x) {
        return logProbability(Var.apply(new Index(categories), x));
    }

    @Override
    Optional<String> supportFault(double[] variate) {
        return unless(
                Doubles.isCount(variate[0]) && variate[0] < categories,
                "is not a category from 0 to " + (categories - 1));
    }

    @Override
    final Optional<String> variateFault(double[] variate, double[][] arguments) {
        return supportFault(variate)
                .or(() -> unless(probabilities(arguments)[(int) variate[0]] > 0, "has a probability of 0"));
    }

    @Override
    final double[] sample(double[][] arguments, RandomGenerator random) {
        double[] probabilities = probabilities(arguments);
        double left = random.nextDouble();
        int drawn = 0;
        for (int k = 0; k < categories && left >= 0; k++) {
            drawn = probabilities[k] > 0 ? k : drawn;
            left -= probabilities[k];
        }
        return new double[] {drawn};
    }

    @Override
    final double[] expectation(double[][] arguments) {
        double[] probabilities = probabilities(arguments);
        double mean = 0;
        for (int k = 0; k < categories; k++) {
            mean += k * probabilities[k];
        }
        return new double[] {mean};
    }

    private record Index(int categories) implements ScalarFunction {
        @Override
        public double value(double a, double b, double c) {
            return a >= 0 && a < categories && a == (int) a ? a : categories;
        }

        @Override
        public double slope(double a, double b, double c, double value, int operand) {
            return 0;
        }
    }
}
