package io.mcmc.models.basic.conjugate;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Prior;
import io.mcmc.api.Quantity;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.expression.Expression.Literal;
import io.mcmc.math.prior.PriorFamilies;
import io.mcmc.math.simd.Kernels;
import java.util.List;
import java.util.Optional;

/** What the conjugate models share in stating their priors. */
final class Conjugacy {
    private Conjugacy() {}

    /** The value of an option that must be above 0. */
    static double positive(Request request, Option<Double> option) {
        return requirePositive(option.name(), request.options().get(option));
    }

    static double requirePositive(String option, double value) {
        if (value <= 0) {
            throw new InputException("--" + option + " must be above 0, not " + Literal.format(value) + ".");
        }
        return value;
    }

    /** A prior given with {@code --prior}, which must be of the conjugate family and not also be given by its options. */
    static Optional<Prior> stated(Request request, Quantity parameter, String family, List<Option<Double>> spellings) {
        Optional<Prior> stated = request.priors().stated(parameter.name(), parameter.support());
        if (stated.isEmpty()) {
            return stated;
        }
        if (!stated.get().family().equals(family)) {
            throw new InputException(request.modelName() + " takes only a " + family + " prior for " + parameter.name()
                    + ". For another family, write the model with 'mcmc fit density'.");
        }
        for (Option<Double> option : spellings) {
            if (request.options().isGiven(option)) {
                throw new InputException("--prior and --" + option.name() + " both set the prior of " + parameter.name()
                        + ". Keep one.");
            }
        }
        return stated;
    }

    /** A distribution of the parameter, recorded as its prior. */
    static Prior adopt(Request request, Quantity parameter, String family, double first, double second) {
        Prior prior = distribution(family, first, second);
        request.priors().record(parameter.name(), prior.toString(), true);
        return prior;
    }

    static Prior distribution(String family, double first, double second) {
        if (!Double.isFinite(first + second)) {
            throw new InputException("The data's totals pass the largest number there is. Rescale them.");
        }
        return PriorFamilies.parse(family + "(" + first + "," + second + ")", Support.REAL);
    }

    static double sum(double[] values) {
        return Kernels.scalar().sum(values, values.length);
    }
}
