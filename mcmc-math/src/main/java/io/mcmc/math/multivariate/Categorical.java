package io.mcmc.math.multivariate;

import io.mcmc.math.autodiff.Var;
import java.util.Optional;

/** A category, given the probability of each. */
final class Categorical extends Outcome {
    static final String NOT_A_SIMPLEX = "has probabilities that are negative or do not sum to 1";

    Categorical(Var probabilities) {
        super("categorical", probabilities.size(), probabilities);
    }

    @Override
    Var logProbability(Var index) {
        Var probabilities = arguments().get(0);
        return Var.join(probabilities, Var.of(0))
                .at(index)
                .log()
                .plus(Conditions.requiring(Conditions.isSimplex(probabilities)));
    }

    @Override
    Optional<String> argumentFault(double[][] arguments) {
        return unless(Doubles.isSimplex(arguments[0]), NOT_A_SIMPLEX);
    }

    @Override
    double[] probabilities(double[][] arguments) {
        return arguments[0];
    }
}
