package io.mcmc.math.autodiff;

import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * The functions of two numbers, each with its derivatives. Comparisons and logic give 0 or 1, or NaN where a NaN leaves
 * the answer open.
 */
public enum Binary {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    POWER,
    /** The remainder with the sign of the divisor. */
    MODULO,
    /** A product in which zero times infinity is zero, as it is in {@code count * log(probability)}. */
    WEIGHT,
    MIN,
    MAX,
    /** {@code log(exp(a) + exp(b))}, without overflow. */
    LOG_SUM_EXP,
    LOG_BETA,
    /** The binomial coefficient of any real number and a count, which is rounded. */
    CHOOSE,
    /** The logarithm of the absolute value of {@link #CHOOSE}. */
    LOG_CHOOSE,
    LESS,
    LESS_OR_EQUAL,
    EQUAL,
    AND,
    OR;

    double value(double a, double b) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case POWER -> a == 1 ? 1 : Math.pow(a, b);
            case MODULO -> modulo(a, b);
            case WEIGHT -> a == 0 && Double.isInfinite(b) ? 0 : a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case LOG_SUM_EXP -> Math.max(a, b) + Unary.LOG1P_EXP.value(a == b ? 0 : -Math.abs(a - b));
            case LOG_BETA -> LogBeta.value(a, b);
            case CHOOSE -> choose(a, Math.rint(b));
            case LOG_CHOOSE -> logChoose(a, Math.rint(b));
            case LESS -> truth(a < b, a, b);
            case LESS_OR_EQUAL -> truth(a <= b, a, b);
            case EQUAL -> truth(a == b, a, b);
            case AND -> a == 0 || b == 0 ? 0 : truth(true, a, b);
            case OR -> Math.abs(a) > 0 || Math.abs(b) > 0 ? 1 : truth(false, a, b);
        };
    }

    /** The derivative in a, where the function's value is y. */
    double firstSlope(double a, double b, double y) {
        return switch (this) {
            case ADD, SUBTRACT, MODULO -> 1;
            case MULTIPLY, WEIGHT -> b;
            case DIVIDE -> 1 / b;
            case POWER -> b == 0 ? 0 : b * Math.pow(a, b - 1);
            case MIN, MAX -> a == y ? 1 : 0;
            case LOG_SUM_EXP -> Math.exp(a - y);
            case LOG_BETA -> Digamma.value(a) - Digamma.value(a + b);
            case CHOOSE -> y * LOG_CHOOSE.firstSlope(a, b, y);
            case LOG_CHOOSE -> Digamma.value(a + 1) - Digamma.value(a - Math.rint(b) + 1);
            case LESS, LESS_OR_EQUAL, EQUAL, AND, OR -> 0;
        };
    }

    /** The derivative in b, where the function's value is y. */
    double secondSlope(double a, double b, double y) {
        return switch (this) {
            case ADD, MULTIPLY, WEIGHT, LOG_SUM_EXP, LOG_BETA -> firstSlope(b, a, y);
            case SUBTRACT -> -1;
            case DIVIDE -> -y / b;
            case POWER -> y == 0 ? 0 : y * Math.log(a);
            case MODULO -> -Math.floor(a / b);
            case MIN, MAX -> 1 - firstSlope(a, b, y);
            case CHOOSE, LOG_CHOOSE, LESS, LESS_OR_EQUAL, EQUAL, AND, OR -> 0;
        };
    }

    private static double truth(boolean holds, double a, double b) {
        if (Double.isNaN(a) || Double.isNaN(b)) {
            return Double.NaN;
        }
        return holds ? 1 : 0;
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
