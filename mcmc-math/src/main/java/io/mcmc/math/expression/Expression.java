package io.mcmc.math.expression;

import java.util.ArrayList;
import java.util.List;

/**
 * A parsed expression in R's grammar. Nodes carry their places, so compare them by {@link #deparse}, never by
 * {@code equals}. A tree is shallow enough to walk by recursion.
 */
public sealed interface Expression {
    /**
     * Parses a whole text.
     *
     * @param origin where the text came from, for messages: {@code "--formula"}
     * @throws InputException pointing at a syntax error, or at nesting beyond the limit
     */
    static Expression parse(String text, String origin) {
        return Parser.parse(new Lexer(text, origin));
    }

    /** An operation's operator, or else the node's first character. */
    Place place();

    /** The expressions directly inside this one, from left to right. */
    default List<Expression> children() {
        return List.of();
    }

    /** The text that R's {@code deparse} gives, on one line: {@code I(age - 11)}, {@code log(base/4)}. */
    default String deparse() {
        return Deparser.print(this);
    }

    /** Whether this is a comparison or logic, and so gives only 0 or 1. */
    default boolean isLogical() {
        if (this instanceof Group group) {
            return group.inner().isLogical();
        }
        return (this instanceof Infix infix && infix.operator().isLogical())
                || (this instanceof Prefix prefix && prefix.operator().isLogical());
    }

    /** Every use of a variable or constant, from left to right. Names of functions and arguments are not among them. */
    default List<Name> names() {
        List<Name> names = new ArrayList<>();
        collectNames(this, names);
        return names;
    }

    private static void collectNames(Expression expression, List<Name> names) {
        if (expression instanceof Name name) {
            names.add(name);
        }
        for (Expression child : expression.children()) {
            collectNames(child, names);
        }
    }

    /** A number, never negative: a sign is a {@link Prefix}. */
    record Literal(double value, Place place) implements Expression {
        /** Any number as R prints it in code, to 15 digits: {@code 2.5}, {@code 1e-04}, {@code -Inf}. */
        public static String format(double value) {
            return Deparser.number(value);
        }
    }

    /** A quoted string, with its escapes resolved. */
    record Text(String value, Place place) implements Expression {}

    /** A name without its backticks. A formula's {@code .} is one, and so is the whole of {@code theta[Scalia]}. */
    record Name(String name, Place place) implements Expression {}

    /** An expression in parentheses. */
    record Group(Expression inner, Place place) implements Expression {
        @Override
        public List<Expression> children() {
            return List.of(inner);
        }
    }

    /** One of {@code + - ! ~} before its operand. */
    record Prefix(Operator operator, Expression operand, Place place) implements Expression {
        @Override
        public List<Expression> children() {
            return List.of(operand);
        }
    }

    /** An operator between two operands. */
    record Infix(Operator operator, Expression left, Expression right, Place place) implements Expression {
        @Override
        public List<Expression> children() {
            return List.of(left, right);
        }
    }

    /** A call of a function, which the parser does not look up. */
    record Call(String function, List<Argument> arguments, Place place) implements Expression {
        public Call {
            arguments = List.copyOf(arguments);
        }

        @Override
        public List<Expression> children() {
            List<Expression> values = new ArrayList<>();
            for (Argument argument : arguments) {
                values.add(argument.value());
            }
            return values;
        }
    }

    /** An argument of a call; its name is empty if it is given by position. */
    record Argument(String name, Expression value, Place place) {}
}
