package io.mcmc.math.multivariate;

import io.mcmc.math.autodiff.Var;
import java.util.Arrays;
import java.util.Optional;

/** A category, given the log of each one's probability up to a constant. Negative infinity rules one out. */
final class CategoricalLogit extends Outcome {
    CategoricalLogit(Var logits) {
        super("categorical_logit", logits.size(), logits);
    }

    @Override
    Var logProbability(Var index) {
        Var logits = arguments().get(0);
        return Var.join(logits, Var.of(Double.NEGATIVE_INFINITY)).at(index).minus(logits.logSumExp());
    }

    @Override
    Optional<String> argumentFault(double[][] arguments) {
        return unless(
                Double.isFinite(Arrays.stream(arguments[0]).max().orElseThrow()), "has logits that are not finite");
    }

    @Override
    double[] probabilities(double[][] arguments) {
        Var logits = Var.of(arguments[0]);
        return logits.minus(logits.logSumExp()).exp().values();
    }
}
