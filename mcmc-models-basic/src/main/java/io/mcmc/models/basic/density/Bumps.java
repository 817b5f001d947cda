package io.mcmc.models.basic.density;

import io.mcmc.api.Density;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Call;
import io.mcmc.math.expression.Expression.Infix;
import io.mcmc.math.expression.Operator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The parts of an expression that may have a peak of their own. A narrow peak on a broad background cannot be seen from
 * a distance in the sum, but it can in its own term.
 */
final class Bumps {
    private static final int MOST = 32;
    private static final Set<Operator> LESS = Set.of(Operator.LESS, Operator.LESS_OR_EQUAL);
    private static final Set<Operator> GREATER = Set.of(Operator.GREATER, Operator.GREATER_OR_EQUAL);

    private Bumps() {}

    /** The log of each part's size; for a comparison, the margin by which it holds. */
    static List<Density> of(Expression expression, Declarations box) {
        Map<String, Expression> parts = new LinkedHashMap<>();
        collect(expression, parts);
        List<Density> logs = new ArrayList<>();
        for (Expression part : parts.values().stream().limit(MOST).toList()) {
            if (part instanceof Infix comparison && isComparison(part)) {
                Density left = Magnitude.calculation(comparison.left(), box);
                Density right = Magnitude.calculation(comparison.right(), box);
                double sign = LESS.contains(comparison.operator()) ? -1 : 1;
                logs.add(point -> sign * (left.logDensity(point) - right.logDensity(point)));
            } else {
                Magnitude magnitude = new Magnitude(part, box);
                logs.add(point -> magnitude.at(point).log());
            }
        }
        return logs;
    }

    private static void collect(Expression expression, Map<String, Expression> parts) {
        if (isComparison(expression)) {
            parts.putIfAbsent(expression.deparse(), expression);
        }
        for (Expression child : expression.children()) {
            if (isSum(expression) && !isSum(child) && mayPeak(child)) {
                parts.putIfAbsent(child.deparse(), child);
            }
            collect(child, parts);
        }
    }

    private static boolean isComparison(Expression expression) {
        return expression instanceof Infix infix
                && (LESS.contains(infix.operator()) || GREATER.contains(infix.operator()));
    }

    /** Whether one operand can hide another, as in a sum or a maximum. */
    private static boolean isSum(Expression expression) {
        if (expression instanceof Call call) {
            return List.of("sum", "max", "pmax", "ifelse").contains(call.function());
        }
        return expression instanceof Infix infix
                && (infix.operator() == Operator.PLUS || infix.operator() == Operator.MINUS);
    }

    private static boolean mayPeak(Expression expression) {
        if (expression.names().isEmpty()) {
            return false;
        }
        if (expression instanceof Call call && (call.function().equals("exp") || Magnitude.isDensity(call))) {
            return true;
        }
        if (expression instanceof Infix infix) {
            boolean dividesByVariable = infix.operator() == Operator.DIVIDE
                    && !infix.right().names().isEmpty();
            boolean lowPower = infix.right() instanceof Expression.Literal power && power.value() <= 4;
            if (dividesByVariable || (infix.operator() == Operator.POWER && !lowPower)) {
                return true;
            }
        }
        return expression.children().stream().anyMatch(Bumps::mayPeak);
    }
}
