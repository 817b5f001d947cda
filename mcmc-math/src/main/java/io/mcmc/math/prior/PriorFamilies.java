package io.mcmc.math.prior;

import io.mcmc.api.Prior;
import io.mcmc.api.Support;
import io.mcmc.math.expression.Evaluation;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Argument;
import io.mcmc.math.expression.Expression.Call;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Reads priors as users write them: {@code normal(0,2.5)}. */
public final class PriorFamilies {
    private PriorFamilies() {}

    /**
     * The prior that a text names, truncated to a support and renormalised.
     *
     * @throws InputException if the family is unknown, an argument is unfit, or nothing is left within the support
     */
    public static Prior parse(String text, Support support) {
        return of(Expression.parse(text, "--prior"), support);
    }

    /** As {@link #parse}, for a text that is already parsed. */
    public static Prior of(Expression expression, Support support) {
        if (!(expression instanceof Call call)) {
            throw expression.place().error("Write a family and its arguments, such as normal(0,2.5).");
        }
        Family family = family(call);
        double[] arguments = arguments(family, call);
        double[] ends = family.entry().ends(arguments);
        double lower = Math.max(support.lower(), ends[0]);
        double upper = Math.min(support.upper(), ends[1]);
        if (lower < upper) {
            TruncatedPrior prior = new TruncatedPrior(family, arguments, new Support(lower, upper));
            if (prior.hasMass()) {
                return prior;
            }
        }
        throw call.place()
                .error("This distribution has next to no probability in " + TruncatedPrior.describe(support)
                        + ", where the parameter lies. Choose one that has.");
    }

    private static Family family(Call call) {
        List<String> labels = new ArrayList<>();
        for (Family family : Family.ALL) {
            if (family.label().equals(call.function())) {
                return family;
            }
            labels.add(family.label());
        }
        throw call.place().unknown("There is no family '" + call.function() + "'", call.function(), labels);
    }

    private static double[] arguments(Family family, Call call) {
        List<String> names = family.argumentNames();
        if (call.arguments().size() != names.size()) {
            throw call.place().error("Wrong number of arguments. Write " + family.usage() + ".");
        }
        Argument[] matched = matched(family, call);
        double[] values = new double[names.size()];
        for (int i = 0; i < values.length; i++) {
            Argument argument = matched[i];
            values[i] = Evaluation.constant(argument.value());
            Optional<String> fault = family.fault(values, i);
            if (fault.isPresent()) {
                throw argument.place()
                        .error("In " + family.usage() + ", " + names.get(i) + " must be " + fault.get() + ".");
            }
        }
        return values;
    }

    /** The arguments in the family's order: those with names first find their places, and the others fill the rest. */
    private static Argument[] matched(Family family, Call call) {
        Argument[] matched = new Argument[call.arguments().size()];
        for (Argument argument : call.arguments()) {
            if (!argument.name().isEmpty()) {
                int index = family.indexOf(argument.name());
                if (index < 0) {
                    throw argument.place()
                            .error(family.label() + " has no argument '" + argument.name() + "'. Write "
                                    + family.usage() + ", with those names or with none.");
                }
                if (matched[index] != null) {
                    throw argument.place()
                            .error("In " + family.usage() + ", "
                                    + family.argumentNames().get(index) + " is given twice.");
                }
                matched[index] = argument;
            }
        }
        Iterator<Argument> unnamed = call.arguments().stream()
                .filter(argument -> argument.name().isEmpty())
                .iterator();
        Arrays.setAll(matched, i -> matched[i] != null ? matched[i] : unnamed.next());
        return matched;
    }
}
