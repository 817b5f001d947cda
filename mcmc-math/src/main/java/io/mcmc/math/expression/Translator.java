package io.mcmc.math.expression;

import io.mcmc.api.InputException;
import io.mcmc.math.autodiff.Binary;
import io.mcmc.math.autodiff.Unary;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.expression.Expression.Call;
import io.mcmc.math.expression.Expression.Group;
import io.mcmc.math.expression.Expression.Infix;
import io.mcmc.math.expression.Expression.Literal;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Expression.Prefix;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives expressions their meaning, as operations on {@link Var}s. What depends on data alone is worked out at once. */
public final class Translator {
    static final Map<String, Double> CONSTANTS =
            Map.of("pi", Math.PI, "Inf", Double.POSITIVE_INFINITY, "TRUE", 1.0, "FALSE", 0.0);

    private final Scope scope;
    private final boolean rowsApart;
    private boolean jumps;

    public Translator(Scope scope) {
        this(scope, false);
    }

    /** @param rowsApart whether each element is a calculation of its own, so that nothing may reduce across them */
    Translator(Scope scope, boolean rowsApart) {
        this.scope = scope;
        this.rowsApart = rowsApart;
    }

    /** Whether anything translated so far compares or rounds a value that varies, which a gradient cannot see. */
    public boolean hasJumps() {
        return jumps;
    }

    /** The expression's value. An {@link InputException} points at any part that has no meaning. */
    public Var translate(Expression expression) {
        Optional<Var> override = scope.override(expression);
        if (override.isPresent()) {
            return override.get();
        }
        if (expression instanceof Literal literal) {
            return Var.of(literal.value());
        }
        if (expression instanceof Name name) {
            return lookUp(name);
        }
        if (expression instanceof Group group) {
            return translate(group.inner());
        }
        if (expression instanceof Prefix prefix) {
            return prefix(prefix, translate(prefix.operand()));
        }
        if (expression instanceof Infix infix) {
            return infix(infix, translate(infix.left()), translate(infix.right()));
        }
        if (expression instanceof Call call) {
            return call(call);
        }
        throw expression.place().error("Expected a number here, not text. A column's name goes in `backticks`.");
    }

    private Var lookUp(Name name) {
        if (scope.names().contains(name.name())) {
            return scope.value(name);
        }
        Double constant = CONSTANTS.get(name.name());
        if (constant != null) {
            return Var.of(constant);
        }
        // T and F are not constants here, so the nearest name would mislead those who write them out of habit.
        boolean truth = name.name().equals("T") || name.name().equals("F");
        String problem = "Unknown name '" + name.name() + "'";
        throw name.place().unknown(problem, name.name(), truth ? List.of("TRUE", "FALSE") : scope.names());
    }

    private Var prefix(Prefix prefix, Var operand) {
        return switch (prefix.operator()) {
            case PLUS -> operand;
            case MINUS -> operand.negate();
            case NOT -> not(operand);
            default -> throw notArithmetic(prefix.operator(), prefix);
        };
    }

    private Var infix(Infix infix, Var a, Var b) {
        return switch (infix.operator()) {
            case PLUS -> a.plus(b);
            case MINUS -> a.minus(b);
            case TIMES -> a.times(b);
            case DIVIDE -> a.over(b);
            case POWER -> a.apply(Binary.POWER, b);
            case MODULO -> jump(a.apply(Binary.MODULO, b));
            case QUOTIENT -> jump(a.over(b).apply(Unary.FLOOR));
            case LESS -> jump(a.apply(Binary.LESS, b));
            case LESS_OR_EQUAL -> jump(a.apply(Binary.LESS_OR_EQUAL, b));
            case GREATER -> jump(b.apply(Binary.LESS, a));
            case GREATER_OR_EQUAL -> jump(b.apply(Binary.LESS_OR_EQUAL, a));
            case EQUAL -> jump(a.apply(Binary.EQUAL, b));
            case NOT_EQUAL -> not(a.apply(Binary.EQUAL, b));
            case AND, DOUBLE_AND -> jump(a.apply(Binary.AND, b));
            case OR, DOUBLE_OR -> jump(a.apply(Binary.OR, b));
            case TILDE, NOT, IN, COLON -> throw notArithmetic(infix.operator(), infix);
        };
    }

    private Var call(Call call) {
        Builtin function = Builtin.of(call);
        Arguments arguments = new Arguments(function.signature, call, this::translate);
        if (rowsApart && function.reduces()) {
            return reduceWithinRows(function, arguments, call);
        }
        if (function == Builtin.LOG && !arguments.has(1)) {
            return logarithm(arguments.expression(0));
        }
        Var value = function.value(arguments);
        return function.jumps() ? jump(value) : value;
    }

    /** The log of a density or probability is taken directly, since the value itself may underflow. */
    private Var logarithm(Expression expression) {
        if (expression instanceof Group group) {
            return logarithm(group.inner());
        }
        if (expression instanceof Call call) {
            Optional<Var> override = scope.override(call);
            if (override.isPresent()) {
                return override.get().log();
            }
            Builtin function = Builtin.of(call);
            Arguments arguments = new Arguments(function.signature, call, this::translate);
            if (function.hasLogForm() && !function.isInLogs(arguments)) {
                return function.logValue(arguments);
            }
            return call(call).log();
        }
        return translate(expression).log();
    }

    private static Var reduceWithinRows(Builtin function, Arguments arguments, Call call) {
        if (arguments.size() == 1) {
            throw call.place()
                    .error("This is worked out within each draw, where " + call.function()
                            + " of one quantity means nothing. Name several, as in max(a, b) or (a + b)/2.");
        }
        return arguments.fold(
                switch (function) {
                    case MIN -> Binary.MIN;
                    case MAX -> Binary.MAX;
                    default -> Binary.ADD;
                });
    }

    private Var not(Var operand) {
        return jump(operand.apply(Binary.EQUAL, Var.of(0)));
    }

    private Var jump(Var value) {
        jumps |= !value.isConstant();
        return value;
    }

    private static InputException notArithmetic(Operator operator, Expression where) {
        return where.place().error("'" + operator.symbol() + "' has no meaning in a calculation.");
    }
}
