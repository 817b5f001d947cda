package io.mcmc.core;

import io.mcmc.api.InputException;
import io.mcmc.api.Observed;
import io.mcmc.api.ResponseScale;
import io.mcmc.core.table.Tables;
import io.mcmc.math.expression.Evaluation;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Call;
import io.mcmc.math.expression.Expression.Infix;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Operator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The parts that a run's formula gives to its columns. A model without a formula names only its responses. */
final class RunFormula {
    private final Optional<Expression> response;
    private final Set<String> responses = new HashSet<>();
    private final Set<String> predictors = new HashSet<>();
    private final Set<String> groups = new LinkedHashSet<>();
    private final Set<String> factors = new HashSet<>();

    /** The way back from a transformed response, and what it leads to. */
    record Untransformed(ResponseScale scale, String name) {}

    RunFormula(Run run) {
        Optional<Infix> sides = parse(String.join("", run.record().options().getOrDefault("formula", List.of())));
        response = sides.map(Infix::left);
        response.ifPresent(left -> left.names().forEach(name -> responses.add(name.name())));
        if (sides.isEmpty() && run.model() instanceof Observed model) {
            responses.addAll(List.of(model.observations().response().split(", ", -1)));
        }
        sides.ifPresent(both -> sort(both.right(), true));
    }

    private static Optional<Infix> parse(String text) {
        try {
            return Expression.parse(Tables.tidy(text), "--formula") instanceof Infix sides
                            && sides.operator() == Operator.TILDE
                    ? Optional.of(sides)
                    : Optional.empty();
        } catch (InputException ofAnotherKind) {
            return Optional.empty();
        }
    }

    /** A bar marks a group only among the terms; inside a call it is a logical or. */
    private void sort(Expression node, boolean amongTerms) {
        if (amongTerms
                && node instanceof Infix bar
                && (bar.operator() == Operator.OR || bar.operator() == Operator.DOUBLE_OR)) {
            sort(bar.left(), false);
            bar.right().names().forEach(name -> groups.add(name.name()));
            return;
        }
        if (node instanceof Name name) {
            predictors.add(name.name());
        } else if (node instanceof Call call && call.function().endsWith("factor")) {
            call.names().forEach(name -> factors.add(name.name()));
        }
        node.children().forEach(child -> sort(child, amongTerms && !(node instanceof Call)));
    }

    boolean isOnlyResponse(String column) {
        return responses.contains(column) && !predictors.contains(column) && !groups.contains(column);
    }

    boolean isOnlyGroup(String column) {
        return groups.contains(column) && !predictors.contains(column) && !predictors.contains(".");
    }

    /** Whether a column's values are names, even if they look like numbers. */
    boolean isLabel(String column) {
        return groups.contains(column) || factors.contains(column);
    }

    /** The arguments of a response such as {@code cbind(dead, n - dead)}; else none. */
    List<Expression> boundResponses() {
        return response.filter(
                        left -> left instanceof Call call && call.function().equals("cbind"))
                .map(Expression::children)
                .orElse(List.of());
    }

    /** The response as written, unless it is a plain column. */
    Optional<String> transformed() {
        return response.filter(left -> !(left instanceof Name)).map(Expression::deparse);
    }

    /** Empty unless the response is a logarithm or a square root. */
    Optional<Untransformed> untransformed() {
        if (!(bare(response.orElseThrow()) instanceof Call call)
                || call.arguments().isEmpty()
                || call.arguments().get(0).name().equals("base")) {
            return Optional.empty();
        }
        double rate =
                switch (call.function()) {
                    case "log" ->
                        call.arguments().size() == 1
                                ? 1
                                : logOfBase(call.children().get(1));
                    case "log1p", "sqrt" -> 1;
                    case "log2" -> Math.log(2);
                    case "log10" -> Math.log(10);
                    default -> Double.NaN;
                };
        if (!(rate > 0)) {
            return Optional.empty();
        }
        Expression inner = bare(call.children().get(0));
        double shift = call.function().equals("log1p") ? 1 : 0;
        if (inner instanceof Infix sum && (sum.operator() == Operator.PLUS || sum.operator() == Operator.MINUS)) {
            if (isConstant(sum.right())) {
                shift += (sum.operator() == Operator.PLUS ? 1 : -1) * Evaluation.constant(sum.right());
                inner = sum.left();
            } else if (sum.operator() == Operator.PLUS && isConstant(sum.left())) {
                shift += Evaluation.constant(sum.left());
                inner = sum.right();
            }
        }
        ResponseScale.Inverse inverse =
                call.function().equals("sqrt") ? ResponseScale.Inverse.SQUARE : ResponseScale.Inverse.EXPONENTIAL;
        return Optional.of(new Untransformed(new ResponseScale(inverse, rate, shift), inner.deparse()));
    }

    private static double logOfBase(Expression base) {
        return isConstant(base) ? Math.log(Evaluation.constant(base)) : Double.NaN;
    }

    private static boolean isConstant(Expression expression) {
        return expression.names().isEmpty();
    }

    /** Without any parentheses or {@code I()} around it. */
    private static Expression bare(Expression expression) {
        return expression instanceof Expression.Group
                        || (expression instanceof Call call && call.function().equals("I"))
                ? bare(expression.children().get(0))
                : expression;
    }
}
