package io.mcmc.math.expression;

import io.mcmc.api.InputException;
import io.mcmc.math.expression.Expression.Argument;
import io.mcmc.math.expression.Expression.Call;
import io.mcmc.math.expression.Expression.Group;
import io.mcmc.math.expression.Expression.Infix;
import io.mcmc.math.expression.Expression.Literal;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Expression.Prefix;
import io.mcmc.math.expression.Expression.Text;
import java.util.ArrayList;
import java.util.List;

/** Parses R's grammar by precedence climbing. */
final class Parser {
    /** Bounds the parser's own recursion. */
    private static final int MOST_NESTING = 200;
    /** Bounds the recursion of whatever walks a tree, which a long sum makes tall without any nesting. */
    private static final int MOST_HEIGHT = 2000;

    private final Lexer lexer;
    private int nesting;
    /** The height of the tree that was parsed last. */
    private int height;

    private Parser(Lexer lexer) {
        this.lexer = lexer;
    }

    /** Parses all that the lexer has not yet read. */
    static Expression parse(Lexer lexer) {
        Parser parser = new Parser(lexer);
        Expression whole = parser.expression(0);
        if (lexer.peek() >= 0) {
            throw parser.unexpected("an operator");
        }
        return whole;
    }

    /** Reads operands for as long as the operators between them bind tighter than the given precedence. */
    private Expression expression(int precedence) {
        if (++nesting > MOST_NESTING) {
            throw lexer.place().error("The expression is nested more than " + MOST_NESTING + " deep. Simplify it.");
        }
        Expression left = operand();
        for (Operator operator = lexer.peekOperator();
                operator != null && operator.infixPrecedence > precedence;
                operator = lexer.peekOperator()) {
            Place place = lexer.place();
            if (operator.isComparison()
                    && left instanceof Infix earlier
                    && earlier.operator().isComparison()) {
                throw place.error("Comparisons cannot be chained. Write a < x & x < b.");
            }
            lexer.skip(operator);
            int leftHeight = height;
            Expression right = expression(operator.infixPrecedence - (operator == Operator.POWER ? 1 : 0));
            left = above(Math.max(leftHeight, height), new Infix(operator, left, right, place));
        }
        nesting--;
        return left;
    }

    private Expression operand() {
        Place place = lexer.place();
        if (lexer.atNumber()) {
            return above(0, new Literal(lexer.number(), place));
        }
        if (lexer.atName()) {
            String name = lexer.name();
            return lexer.peek() == '(' ? call(name, place) : above(0, new Name(name, place));
        }
        if (lexer.peek() == '"' || lexer.peek() == '\'') {
            return above(0, new Text(lexer.quoted(), place));
        }
        if (lexer.take('(')) {
            Expression inner = expression(0);
            close(place, "an operator or ')'");
            return above(height, new Group(inner, place));
        }
        Operator operator = lexer.peekOperator();
        if (operator == null || operator.prefixPrecedence == 0) {
            throw unexpected("a number, a name or '('");
        }
        lexer.skip(operator);
        Expression operand = expression(operator.prefixPrecedence);
        return above(height, new Prefix(operator, operand, place));
    }

    private Expression call(String function, Place place) {
        Place opening = lexer.place();
        lexer.take('(');
        List<Argument> arguments = new ArrayList<>();
        int tallest = 0;
        if (lexer.peek() != ')') {
            do {
                arguments.add(argument());
                tallest = Math.max(tallest, height);
            } while (lexer.take(','));
        }
        close(opening, "an operator, ',' or ')'");
        return above(tallest, new Call(function, arguments, place));
    }

    private Argument argument() {
        Place place = lexer.place();
        Expression first = expression(0);
        return first instanceof Name name && lexer.take('=')
                ? new Argument(name.name(), expression(0), place)
                : new Argument("", first, place);
    }

    private void close(Place opening, String expected) {
        if (!lexer.take(')')) {
            throw lexer.peek() < 0 ? opening.error("This '(' is never closed.") : unexpected(expected);
        }
    }

    private Expression above(int childHeight, Expression node) {
        height = childHeight + 1;
        if (height > MOST_HEIGHT) {
            throw node.place()
                    .error("More than " + MOST_HEIGHT + " operations stand in a row. Group them in parentheses.");
        }
        return node;
    }

    private InputException unexpected(String expected) {
        int found = lexer.peek();
        if (found < 0) {
            return lexer.place().error("The expression ends where " + expected + " should follow.");
        }
        String hint = "";
        if (found == '=') {
            hint = " To compare, write ==.";
        } else if (lexer.atName()) {
            hint = " Put a name that has spaces in `backticks`.";
        }
        return lexer.place().error("Expected " + expected + ", not '" + Character.toString(found) + "'." + hint);
    }
}
