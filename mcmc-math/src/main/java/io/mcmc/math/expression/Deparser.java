package io.mcmc.math.expression;

import io.mcmc.math.expression.Expression.Argument;
import io.mcmc.math.expression.Expression.Call;
import io.mcmc.math.expression.Expression.Group;
import io.mcmc.math.expression.Expression.Infix;
import io.mcmc.math.expression.Expression.Literal;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Expression.Prefix;
import io.mcmc.math.expression.Expression.Text;
import java.math.BigDecimal;
import java.math.MathContext;

/** Prints expressions as R does, since coefficients are named after the terms of a formula. */
final class Deparser {
    private static final int DIGITS = 15;

    private final StringBuilder out = new StringBuilder();

    private Deparser() {}

    static String print(Expression expression) {
        Deparser deparser = new Deparser();
        deparser.append(expression);
        return deparser.out.toString();
    }

    /** Fixed notation, unless scientific notation is shorter. */
    static String number(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value).replace("Infinity", "Inf");
        }
        BigDecimal rounded = new BigDecimal(Math.abs(value), new MathContext(DIGITS)).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        String fixed = rounded.toPlainString();
        String scientific = rounded.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
        return (value < 0 ? "-" : "") + (fixed.length() <= scientific.length() ? fixed : scientific);
    }

    private void append(Expression expression) {
        if (expression instanceof Literal literal) {
            out.append(number(literal.value()));
        } else if (expression instanceof Text text) {
            out.append(Lexer.quote(text.value(), '"'));
        } else if (expression instanceof Name name) {
            appendName(name.name());
        } else if (expression instanceof Group group) {
            out.append('(');
            append(group.inner());
            out.append(')');
        } else if (expression instanceof Prefix prefix) {
            out.append(prefix.operator().symbol());
            append(prefix.operand());
        } else if (expression instanceof Infix infix) {
            append(infix.left());
            out.append(spaced(infix.operator()));
            append(infix.right());
        } else {
            appendCall((Call) expression);
        }
    }

    private void appendCall(Call call) {
        appendName(call.function());
        out.append('(');
        String separator = "";
        for (Argument argument : call.arguments()) {
            out.append(separator);
            if (!argument.name().isEmpty()) {
                appendName(argument.name());
                out.append(" = ");
            }
            append(argument.value());
            separator = ", ";
        }
        out.append(')');
    }

    private void appendName(String name) {
        out.append(Lexer.isPlain(name) ? name : Lexer.quote(name, '`'));
    }

    private static String spaced(Operator operator) {
        return switch (operator) {
            case DIVIDE, POWER, COLON, MODULO, QUOTIENT -> operator.symbol();
            default -> " " + operator.symbol() + " ";
        };
    }
}
