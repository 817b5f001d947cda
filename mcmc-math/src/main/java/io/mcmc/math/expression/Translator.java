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
import java.util.function.Function;

/** Gives expressions their meaning, as operations on {@link Var}s. What depends on data alone is worked out at once. */
public final class Translator {
    static final Map<String, Double> CONSTANTS =
            Map.of("pi", Math.PI, "Inf", Double.POSITIVE_INFINITY, "TRUE", 1.0, "FALSE", 0.0);

    /** What the result is for. */
    enum Use {
        /** One number from parameters and data. */
        MODEL,
        OVER_COLUMNS,
        /** Each element is a calculation of its own, so that nothing may reduce across them. */
        PER_ROW
    }

    private final Scope scope;
    private final Use use;
    private final Misfits misfits = new Misfits();
    private boolean jumps;

    /** How many calls of {@code sum} and its like lie around what is being translated. */
    private int reductions;

    public Translator(Scope scope) {
        this(scope, Use.MODEL);
    }

    Translator(Scope scope, Use use) {
        this.scope = scope;
        this.use = use;
    }

    /**
     * The constants so far that do not fit where they stand, innermost first. They may do no harm, as in one part of a
     * mixture, but they are what to blame if the result is nowhere finite.
     */
    public List<Misfit> misfits() {
        return misfits.found();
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
            Operands operands = new Operands(infix);
            return checked(infix, infix(infix, operands.apply(infix.left()), operands.apply(infix.right())));
        }
        if (expression instanceof Call call) {
            return checked(call, call(call));
        }
        throw expression.place().error("Expected a number here, not text. A column's name goes in `backticks`.");
    }

    private Var checked(Expression part, Var value) {
        if (use == Use.MODEL) {
            misfits.checkDefined(part, value);
        }
        return value;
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
        Builtin function = Builtin.of(call).orElse(null);
        if (function == null) {
            return distribution(call, false);
        }
        if (function.reduces()) {
            return reduce(function, call);
        }
        Arguments arguments = new Arguments(function.signature, call, new Operands(call));
        if (function == Builtin.LOG && !arguments.has(1)) {
            return logarithm(arguments.expression(0));
        }
        if (function == Builtin.IFELSE && use == Use.MODEL) {
            Var test = arguments.get(0);
            Var yes = misfits.inBranch(test, () -> arguments.get(1));
            return Var.ifElse(test, yes, misfits.inBranch(test.apply(Binary.EQUAL, Var.of(0)), () -> arguments.get(2)));
        }
        Var value = function.value(arguments);
        return function.jumps() ? jump(value) : value;
    }

    private Var reduce(Builtin function, Call call) {
        Arguments arguments = new Arguments(function.signature, call, this::translate);
        reductions++;
        try {
            return use == Use.PER_ROW ? reduceWithinRows(function, arguments, call) : function.value(arguments);
        } finally {
            reductions--;
        }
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
            return Builtin.of(call).isEmpty()
                    ? distribution(call, true)
                    : checked(call, call(call)).log();
        }
        return translate(expression).log();
    }

    /** Stan's functions add up their elements, as they do in Stan, unless they stand within a reduction that will. */
    private Var distribution(Call call, boolean logged) {
        DistributionFunction function =
                DistributionFunction.named(call.function()).orElseThrow();
        Arguments arguments = function.match(call, new Operands(call));
        Var[] operands = function.operands(arguments);
        if (function.entry().isDiscrete()) {
            jump(operands[0]);
        }
        if (use == Use.MODEL) {
            misfits.checkOperands(call, function, arguments.expression(0), operands);
        }
        boolean inLogs = function.isInLogs(arguments);
        Var elements = function.value(arguments, operands, inLogs || logged);
        Var value = function.isStans() && use == Use.MODEL && reductions == 0 ? elements.sum() : elements;
        return inLogs && logged ? value.log() : value;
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

    /** Translates the operands of something that works element by element, whose vectors must be of one length. */
    private final class Operands implements Function<Expression, Var> {
        private final Expression whole;
        private int size = 1;

        Operands(Expression whole) {
            this.whole = whole;
        }

        @Override
        public Var apply(Expression operand) {
            Var value = translate(operand);
            if (size != 1 && value.size() != 1 && value.size() != size) {
                throw whole.place()
                        .error("This joins vectors of " + size + " and " + value.size() + " elements. To give each row"
                                + " its own element of a parameter, index it by a column, as in b[site].");
            }
            size = size == 1 ? value.size() : size;
            return value;
        }
    }

    private static InputException notArithmetic(Operator operator, Expression where) {
        return where.place().error("'" + operator.symbol() + "' has no meaning in a calculation.");
    }
}
