package io.mcmc.models.basic.density;

import io.mcmc.api.InputException;
import io.mcmc.math.autodiff.Calculation;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Argument;
import io.mcmc.math.expression.Expression.Call;
import io.mcmc.math.expression.Expression.Group;
import io.mcmc.math.expression.Expression.Infix;
import io.mcmc.math.expression.Expression.Prefix;
import io.mcmc.math.expression.Operator;
import io.mcmc.math.expression.Translator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * An expression's value as a sign and a logarithm. Sums, products, powers, exponentials and densities are worked out
 * on that scale, so that exp(-x^2) still slopes towards its peak where its value has underflowed.
 */
final class Magnitude {
    /** Plain arithmetic, which is faster and more precise, is trusted between this and its reciprocal. */
    private static final double SMALLEST_PLAIN = 1e-250;

    private static final Set<String> WITH_LOGARITHMS = Set.of("gamma", "beta", "choose");

    /** A number; the logarithm of 0 is negative infinity, and that of an undefined value is NaN. */
    record Value(boolean negative, double log) {
        static final Value ZERO = new Value(false, Double.NEGATIVE_INFINITY);

        static Value of(double number) {
            return new Value(number < 0, Math.log(Math.abs(number)));
        }

        /** Whether the number is finite, however far beyond a double's range. */
        boolean isFinite() {
            return log < Double.POSITIVE_INFINITY;
        }

        double number() {
            return negative ? -Math.exp(log) : Math.exp(log);
        }

        Value negated() {
            return new Value(!negative, log);
        }

        Value times(Value other) {
            return new Value(negative != other.negative, log + other.log);
        }

        Value plus(Value other) {
            if (other.log > log) {
                return other.plus(this);
            }
            double ratio = other.log == Double.NEGATIVE_INFINITY ? 0 : Math.exp(other.log - log);
            return new Value(negative, log + Math.log1p(negative == other.negative ? ratio : -ratio));
        }

        Value power(double exponent) {
            double sign = negative && log != Double.NEGATIVE_INFINITY ? Math.pow(-1, exponent) : 1;
            return new Value(sign < 0, exponent == 0 ? 0 : Math.abs(sign) * exponent * log);
        }
    }

    private final Declarations box;
    private final Calculation plain;
    private final Function<double[], Value> careful;

    Magnitude(Expression expression, Declarations box) {
        this.box = box;
        plain = calculation(expression, box);
        careful = compile(expression);
    }

    /** An expression of the parameters alone, in plain arithmetic. */
    static Calculation calculation(Expression expression, Declarations box) {
        return new Calculation(Variables.scalar(expression, new Translator(new Variables(box))), box.size());
    }

    Value at(double[] point) {
        double value = plain.logDensity(point);
        return Math.abs(value) > SMALLEST_PLAIN && Math.abs(value) < 1 / SMALLEST_PLAIN
                ? Value.of(value)
                : careful.apply(point);
    }

    static boolean isDensity(Call call) {
        return call.function().startsWith("d") && !call.function().contains("_");
    }

    private Function<double[], Value> compile(Expression expression) {
        if (expression instanceof Group group) {
            return compile(group.inner());
        }
        if (expression instanceof Prefix prefix && prefix.operator() == Operator.MINUS) {
            return compile(prefix.operand()).andThen(Value::negated);
        }
        if (expression instanceof Infix infix) {
            return compile(infix);
        }
        return expression instanceof Call call ? compile(call) : leaf(expression);
    }

    private Function<double[], Value> compile(Infix infix) {
        Operator operator = infix.operator();
        if (operator == Operator.POWER) {
            Function<double[], Value> base = compile(infix.left());
            Calculation exponent = calculation(infix.right(), box);
            return point -> base.apply(point).power(exponent.logDensity(point));
        }
        if (!Set.of(Operator.PLUS, Operator.MINUS, Operator.TIMES, Operator.DIVIDE)
                .contains(operator)) {
            return leaf(infix);
        }
        Function<double[], Value> left = compile(infix.left());
        Function<double[], Value> right = compile(infix.right());
        return switch (operator) {
            case PLUS -> point -> left.apply(point).plus(right.apply(point));
            case MINUS -> point -> left.apply(point).plus(right.apply(point).negated());
            case TIMES -> point -> left.apply(point).times(right.apply(point));
            default -> point -> left.apply(point).times(right.apply(point).power(-1));
        };
    }

    private Function<double[], Value> compile(Call call) {
        Expression first = call.children().get(0);
        return switch (call.function()) {
            case "exp" -> exponential(first);
            case "sqrt" -> compile(first).andThen(value -> value.power(0.5));
            case "abs" -> compile(first).andThen(value -> new Value(false, value.log()));
            default -> logarithm(call).map(log -> withLogarithm(call, log)).orElseGet(() -> leaf(call));
        };
    }

    /** The call's logarithm, where the language has a function or an argument for it. */
    private Optional<Expression> logarithm(Call call) {
        if (WITH_LOGARITHMS.contains(call.function())) {
            return Optional.of(new Call("l" + call.function(), call.arguments(), call.place()));
        }
        if (!isDensity(call)) {
            return Optional.empty();
        }
        List<Argument> arguments = new ArrayList<>(call.arguments());
        arguments.add(new Argument("log", Expression.parse("TRUE", "log"), call.place()));
        Call logged = new Call(call.function(), arguments, call.place());
        try {
            calculation(logged, box);
            return Optional.of(logged);
        } catch (InputException alreadyGiven) {
            return Optional.empty();
        }
    }

    private Function<double[], Value> withLogarithm(Call call, Expression logarithm) {
        Calculation sign = calculation(call, box);
        Calculation log = calculation(logarithm, box);
        return point -> new Value(sign.logDensity(point) < 0, log.logDensity(point));
    }

    private Function<double[], Value> exponential(Expression exponent) {
        Calculation calculation = calculation(exponent, box);
        return point -> new Value(false, calculation.logDensity(point));
    }

    private Function<double[], Value> leaf(Expression expression) {
        Calculation calculation = calculation(expression, box);
        return point -> Value.of(calculation.logDensity(point));
    }
}
