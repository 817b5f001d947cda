package io.mcmc.math.multivariate;

import io.mcmc.math.autodiff.Binary;
import io.mcmc.math.autodiff.Unary;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.linalg.Matrices;
import java.util.Arrays;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The count of each category in so many trials. */
final class Multinomial extends JointDistribution {
    Multinomial(Var trials, Var probabilities) {
        super("multinomial", probabilities.size(), scalar(trials, "multinomial's number of trials"), probabilities);
    }

    @Override
    public boolean isDiscrete() {
        return true;
    }

    @Override
    Var logDensityOf(Var x) {
        Var trials = arguments().get(0);
        Var probabilities = arguments().get(1);
        Var support = Conditions.both(Conditions.areCounts(x), x.sum().apply(Binary.EQUAL, trials));
        Var logWays = trials.plus(1)
                .apply(Unary.LOG_GAMMA)
                .minus(x.plus(1).apply(Unary.LOG_GAMMA).sum());
        // A category that never occurs may have a probability of 0.
        Var kernel = x.times(Var.ifElse(x, probabilities, Var.of(1)).log()).sum();
        return Conditions.within(support, logWays.plus(kernel))
                .plus(Conditions.requiring(
                        Conditions.both(Conditions.areCounts(trials), Conditions.isSimplex(probabilities))));
    }

    @Override
    Optional<String> argumentFault(double[][] arguments) {
        return unless(Doubles.isCount(arguments[0][0]), "has a number of trials that is not a count")
                .or(() -> unless(Doubles.isSimplex(arguments[1]), Categorical.NOT_A_SIMPLEX));
    }

    @Override
    Optional<String> supportFault(double[] variate) {
        return unless(Arrays.stream(variate).allMatch(Doubles::isCount), "has an element that is not a count");
    }

    @Override
    Optional<String> variateFault(double[] variate, double[][] arguments) {
        return supportFault(variate)
                .or(() -> unless(
                        Arrays.stream(variate).sum() == arguments[0][0],
                        "does not sum to the " + (long) arguments[0][0] + " trials"))
                .or(() -> unless(
                        IntStream.range(0, variate.length).allMatch(k -> variate[k] == 0 || arguments[1][k] > 0),
                        "has a count in a category whose probability is 0"));
    }

    /** From the last category down, each count is binomial given those above it. */
    @Override
    double[] sample(double[][] arguments, RandomGenerator random) {
        double[] probabilities = arguments[1];
        double[] cumulative = probabilities.clone();
        for (int k = 1; k < cumulative.length; k++) {
            cumulative[k] += cumulative[k - 1];
        }
        double[] counts = new double[probabilities.length];
        long left = (long) arguments[0][0];
        for (int k = counts.length - 1; left > 0; k--) {
            long count = probabilities[k] == cumulative[k]
                    ? left
                    : Variates.binomial(random, left, probabilities[k] / cumulative[k]);
            counts[k] = (double) count;
            left -= count;
        }
        return counts;
    }

    @Override
    double[] expectation(double[][] arguments) {
        return Matrices.scaled(arguments[0][0], arguments[1]);
    }
}
