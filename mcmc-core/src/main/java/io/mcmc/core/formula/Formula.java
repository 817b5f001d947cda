package io.mcmc.core.formula;

import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Argument;
import io.mcmc.math.expression.Expression.Call;
import io.mcmc.math.expression.Expression.Infix;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Operator;
import io.mcmc.math.expression.Place;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A parsed formula, with its terms sorted by what becomes of them.
 *
 * @param response one expression, or the arguments of {@code cbind}
 * @param fixed the terms of the model matrix
 * @param offsets what stands inside each offset term
 */
record Formula(
        List<Expression> response, Terms fixed, List<Expression> offsets, List<Grouped> grouped, List<Call> special) {
    private static final String OFFSET = "offset";
    private static final String ROW_GROUP = "obs";

    /**
     * One group term, for one group.
     *
     * @param by the variables whose combinations are the levels; none if each row is a level
     */
    record Grouped(Terms left, String name, List<Expression> by, boolean correlated, Place place) {}

    static Formula parse(String text, List<String> columns, Set<String> specialFunctions, Consumer<String> notes) {
        Expression whole = Expression.parse(text, "--formula");
        if (!(whole instanceof Infix sides) || sides.operator() != Operator.TILDE) {
            throw whole.place().error("A formula is a response, '~' and the predictors, as in y ~ x + z.");
        }
        if (sides.left() instanceof Infix inner && inner.operator() == Operator.TILDE) {
            throw sides.place().error("A formula has only one '~'.");
        }
        Set<String> dot = new LinkedHashSet<>(columns);
        for (Name name : sides.left().names()) {
            dot.remove(name.name());
        }
        Set<String> standAlone = new HashSet<>(specialFunctions);
        standAlone.add(OFFSET);
        Terms all = TermAlgebra.expand(sides.right(), List.copyOf(dot), standAlone, notes);

        Terms fixed = new Terms(all.variables(), new ArrayList<>(), all.intercept());
        Formula formula =
                new Formula(response(sides.left()), fixed, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (List<Integer> term : all.terms()) {
            Expression first = all.variables().get(term.get(0));
            Optional<Infix> bar = TermAlgebra.bar(first);
            if (bar.isPresent()) {
                formula.grouped.addAll(grouped(bar.get(), columns, standAlone, notes));
            } else if (first instanceof Call call && call.function().equals(OFFSET)) {
                formula.offsets.add(Transforms.onlyArgument(call));
            } else if (first instanceof Call call && specialFunctions.contains(call.function())) {
                formula.special.add(call);
            } else {
                fixed.terms().add(term);
            }
        }
        formula.refuseUnusable(sides);
        return formula;
    }

    /** Everything on the right that must have a value in each row. */
    List<Expression> predictors() {
        List<Expression> predictors = new ArrayList<>(fixed.inUse());
        predictors.addAll(offsets);
        for (Grouped term : grouped) {
            predictors.addAll(term.left.inUse());
            predictors.addAll(term.by);
        }
        return predictors;
    }

    /** Everything that the formula names, even to remove it. */
    List<Expression> mentions() {
        List<Expression> mentions = new ArrayList<>(response);
        mentions.addAll(predictors());
        mentions.addAll(special);
        for (Expression variable : fixed.variables()) {
            if (TermAlgebra.bar(variable).isEmpty()) {
                mentions.add(variable);
            }
        }
        for (Grouped term : grouped) {
            mentions.addAll(term.left.variables());
        }
        return mentions;
    }

    private static List<Expression> response(Expression left) {
        if (!(left instanceof Call call) || !call.function().equals("cbind")) {
            return List.of(left);
        }
        if (call.arguments().size() < 2) {
            throw call.place().error("cbind needs at least two columns, as in cbind(successes, failures).");
        }
        return call.children();
    }

    private static List<Grouped> grouped(
            Infix bar, List<String> columns, Set<String> standAlone, Consumer<String> notes) {
        Terms left = TermAlgebra.expand(bar.left(), List.of(), standAlone, notes);
        Terms groups = TermAlgebra.expand(bar.right(), List.of(), standAlone, notes);
        if (groups.terms().isEmpty() || (left.terms().isEmpty() && !left.intercept())) {
            throw bar.place().error("A group term needs coefficients before the bar and a group after it: (1 | g).");
        }
        for (Terms side : List.of(left, groups)) {
            for (Expression variable : side.variables()) {
                if (TermAlgebra.standsAlone(variable, standAlone)) {
                    throw variable.place().error(variable.deparse() + " cannot stand inside a group term.");
                }
            }
        }
        List<Grouped> terms = new ArrayList<>();
        for (List<Integer> group : groups.terms()) {
            String name = groups.label(group);
            boolean perRow = name.equals(ROW_GROUP) && !columns.contains(ROW_GROUP);
            List<Expression> by = perRow ? List.of() : groups.variablesOf(group);
            terms.add(new Grouped(left, name, by, bar.operator() == Operator.OR, bar.place()));
        }
        return terms;
    }

    private void refuseUnusable(Infix sides) {
        String left = sides.left().deparse();
        for (Expression variable : fixed.inUse()) {
            if (variable.deparse().equals(left)) {
                throw variable.place().error("The response " + left + " cannot also be a predictor.");
            }
        }
        if (!fixed.intercept() && fixed.terms().isEmpty() && grouped.isEmpty() && special.isEmpty()) {
            throw sides.place().error("The formula has no coefficient to estimate. Keep the intercept, or add a term.");
        }
        for (Call call : special) {
            for (Argument argument : call.arguments()) {
                if (!argument.name().isEmpty()) {
                    throw argument.place().error(call.function() + " takes its arguments in order, without names.");
                }
            }
        }
    }
}
