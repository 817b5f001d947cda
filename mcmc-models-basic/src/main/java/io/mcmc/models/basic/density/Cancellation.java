package io.mcmc.models.basic.density;

import io.mcmc.api.Density;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Group;
import io.mcmc.math.expression.Expression.Infix;
import io.mcmc.math.expression.Expression.Prefix;
import io.mcmc.math.expression.Operator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** Tells where subtraction has left an expression no digits, as near 0 in (exp(x) - 1 - x) / x^2, which has no pole. */
final class Cancellation {
    /** A value with a greater relative error than this is noise. */
    private static final double NOISE = 0.05;

    private static final double ROUNDING = Math.ulp(0.5);

    private Cancellation() {}

    /** Whether the expression's value at a point is noise. */
    static Predicate<double[]> in(Expression expression, Declarations declarations) {
        ToDoubleFunction<double[]> error = relativeError(expression, declarations);
        return point -> error.applyAsDouble(point) > NOISE;
    }

    private static ToDoubleFunction<double[]> relativeError(Expression expression, Declarations declarations) {
        if (expression instanceof Group || expression instanceof Prefix) {
            return relativeError(expression.children().get(0), declarations);
        }
        if (!(expression instanceof Infix infix) || infix.isLogical()) {
            return point -> ROUNDING;
        }
        ToDoubleFunction<double[]> left = relativeError(infix.left(), declarations);
        ToDoubleFunction<double[]> right = relativeError(infix.right(), declarations);
        if (infix.operator() != Operator.PLUS && infix.operator() != Operator.MINUS) {
            return point -> left.applyAsDouble(point) + right.applyAsDouble(point);
        }
        Density first = Magnitude.calculation(infix.left(), declarations);
        Density second = Magnitude.calculation(infix.right(), declarations);
        Density sum = Magnitude.calculation(infix, declarations);
        return point -> {
            double error = Math.abs(first.logDensity(point)) * left.applyAsDouble(point)
                    + Math.abs(second.logDensity(point)) * right.applyAsDouble(point);
            double relative = error / Math.abs(sum.logDensity(point));
            // A term that is 0 or infinite passes its own error on.
            return Double.isNaN(relative) ? Math.max(left.applyAsDouble(point), right.applyAsDouble(point)) : relative;
        };
    }
}
