package io.mcmc.math.multivariate;

import io.mcmc.math.autodiff.Binary;
import io.mcmc.math.autodiff.Unary;
import io.mcmc.math.autodiff.Var;
import java.util.Optional;

/**
 * The number of cutpoints below a logistic variable around a predictor. The probability of lying between a and b is taken
 * as F(b) (1 - F(a)) (1 - exp(a - b)), which cancels in neither tail, and whose last factor is the same for every row.
 */
final class OrderedLogistic extends Outcome {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    OrderedLogistic(Var predictor, Var cutpoints) {
        super("ordered_logistic", cutpoints.size() + 1, scalar(predictor, "ordered_logistic's predictor"), cutpoints);
    }

    @Override
    Var logProbability(Var index) {
        Var predictor = arguments().get(0);
        Var cutpoints = arguments().get(1);
        Var lower = Var.join(Var.of(-INFINITY), cutpoints, Var.of(0)).at(index);
        Var upper = Var.join(cutpoints, Var.of(INFINITY, 0)).at(index);
        return logWidths(cutpoints)
                .at(index)
                .minus(predictor.minus(upper).apply(Unary.LOG1P_EXP))
                .minus(lower.minus(predictor).apply(Unary.LOG1P_EXP));
    }

    /** The log of the last factor for each category, and for none. All are NaN unless the cutpoints rise. */
    private static Var logWidths(Var cutpoints) {
        int count = cutpoints.size();
        Var ends = Var.of(0, -INFINITY);
        if (count == 1) {
            return Var.join(Var.of(0), ends);
        }
        Var falls = cutpoints.slice(0, count - 1).minus(cutpoints.slice(1, count));
        return Var.join(Var.of(0), falls.apply(Unary.EXPM1).negate().log(), ends)
                .plus(Conditions.requiring(falls.max().apply(Binary.LESS, Var.of(0))));
    }

    @Override
    Optional<String> argumentFault(double[][] arguments) {
        double[] cutpoints = arguments[1];
        for (int k = 0; k < cutpoints.length; k++) {
            if (!Doubles.isAbove(k == 0 ? -INFINITY : cutpoints[k - 1], cutpoints[k])) {
                return Optional.of("has cutpoints that are not finite and rising");
            }
        }
        return unless(Double.isFinite(arguments[0][0]), "has a predictor that is not finite");
    }

    @Override
    double[] probabilities(double[][] arguments) {
        double[] cutpoints = arguments[1];
        double[] probabilities = new double[cutpoints.length + 1];
        for (int k = 0; k < probabilities.length; k++) {
            double lower = k == 0 ? -INFINITY : cutpoints[k - 1] - arguments[0][0];
            double upper = k == cutpoints.length ? INFINITY : cutpoints[k] - arguments[0][0];
            probabilities[k] = -Math.expm1(lower - upper) / (1 + Math.exp(-upper)) / (1 + Math.exp(lower));
        }
        return probabilities;
    }
}
