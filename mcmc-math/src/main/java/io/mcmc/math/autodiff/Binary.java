package io.mcmc.math.autodiff;

import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.ScalarFunction;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * The functions of two numbers, each with its derivatives. Comparisons and logic give 0 or 1, or NaN where a NaN leaves
 * the answer open.
 */
@SuppressWarnings("ImmutableEnumChecker")
public enum Binary {
    ADD(Op.ADD),
    SUBTRACT(Op.SUBTRACT),
    MULTIPLY(Op.MULTIPLY),
    DIVIDE(Op.DIVIDE),
    POWER,
    /** The remainder with the sign of the divisor. */
    MODULO,
    /** A product in which zero times infinity is zero, as it is in {@code count * log(probability)}. */
    WEIGHT(Op.WEIGHT),
    MIN(Op.MIN),
    MAX(Op.MAX),
    /** {@code log(exp(a) + exp(b))}, without overflow. */
    LOG_SUM_EXP(Op.LOG_SUM_EXP),
    LOG_BETA,
    /** The binomial coefficient of any real number and a count, which is rounded. */
    CHOOSE,
    /** The logarithm of the absolute value of {@link #CHOOSE}. */
    LOG_CHOOSE,
    LESS(Op.LESS),
    LESS_OR_EQUAL(Op.LESS_OR_EQUAL),
    EQUAL(Op.EQUAL),
    AND(Op.AND),
    OR(Op.OR);

    private final Object operation;

    Binary(Op op) {
        operation = op;
    }

    Binary() {
        operation = new ScalarFunction() {
            @Override
            public double value(double a, double b, double c) {
                return Binary.this.value(a, b);
            }

            @Override
            public double slope(double a, double b, double c, double value, int operand) {
                return Binary.this.slope(a, b, value, operand == 0);
            }
        };
    }

    /** An {@link Op}, or else a {@link ScalarFunction}. */
    Object operation() {
        return operation;
    }

    /** Whether the function gives back its first argument, with this second one. */
    boolean isIdentity(Var second) {
        return switch (this) {
            case ADD, SUBTRACT -> second.isEverywhere(0);
            case MULTIPLY, DIVIDE, POWER -> second.isEverywhere(1);
            default -> false;
        };
    }

    private double value(double a, double b) {
        return switch (this) {
            case POWER -> a == 1 ? 1 : Math.pow(a, b);
            case MODULO -> modulo(a, b);
            case LOG_BETA -> LogBeta.value(a, b);
            case CHOOSE -> choose(a, Math.rint(b));
            case LOG_CHOOSE -> logChoose(a, Math.rint(b));
            default -> throw new IllegalStateException(this + " is an operation of the graph");
        };
    }

    /** The derivative in a or in b, where the function's value is y. */
    private double slope(double a, double b, double y, boolean inFirst) {
        return switch (this) {
            case POWER -> inFirst ? (b == 0 ? 0 : b * Math.pow(a, b - 1)) : (y == 0 ? 0 : y * Math.log(a));
            case MODULO -> inFirst ? 1 : -Math.floor(a / b);
            case LOG_BETA -> Digamma.value(inFirst ? a : b) - Digamma.value(a + b);
            case CHOOSE -> y * LOG_CHOOSE.slope(a, b, y, inFirst);
            case LOG_CHOOSE -> inFirst ? Digamma.value(a + 1) - Digamma.value(a - Math.rint(b) + 1) : 0;
            default -> throw new IllegalStateException(this + " is an operation of the graph");
        };
    }

    private static double modulo(double a, double b) {
        double remainder = a % b;
        return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
    }

    private static double choose(double n, double k) {
        double negativeFactors = Math.max(0, k - Math.max(0, Math.floor(n) + 1));
        double size = Math.exp(logChoose(n, k));
        double value = n == Math.rint(n) ? Math.rint(size) : size;
        return negativeFactors % 2 == 1 && value != 0 ? -value : value;
    }

    private static double logChoose(double n, double k) {
        if (k <= 0 || n == k) {
            return k < 0 ? Double.NEGATIVE_INFINITY : 0 * n;
        }
        if (n < 0) {
            return logChoose(k - n - 1, k);
        }
        if (!(n <= k - 1)) {
            return -Math.log(n + 1) - LogBeta.value(n - k + 1, k + 1);
        }
        return n == Math.rint(n)
                ? Double.NEGATIVE_INFINITY
                : LogGamma.value(n + 1) - LogGamma.value(k + 1) - LogGamma.value(n - k + 1);
    }
}
