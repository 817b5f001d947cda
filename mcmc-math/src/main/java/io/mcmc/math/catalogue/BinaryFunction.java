package io.mcmc.math.catalogue;

import io.mcmc.math.graph.ScalarFunction;
import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.LogGamma;

/** The functions of two numbers that are no operation of the graph. Outside its domain a function is NaN. */
public enum BinaryFunction implements ScalarFunction {
    POWER,
    /** The remainder with the sign of the divisor. */
    MODULO,
    LOG_BETA,
    /** The binomial coefficient of any real number and a count, which is rounded. */
    CHOOSE,
    /** The logarithm of the absolute value of {@link #CHOOSE}. */
    LOG_CHOOSE;

    @Override
    public double value(double a, double b, double unused) {
        return switch (this) {
            case POWER -> a == 1 ? 1 : Math.pow(a, b);
            case MODULO -> modulo(a, b);
            case LOG_BETA -> LogBeta.value(a, b);
            case CHOOSE -> choose(a, Math.rint(b));
            case LOG_CHOOSE -> logChoose(a, Math.rint(b));
        };
    }

    @Override
    public double slope(double a, double b, double unused, double y, int operand) {
        boolean inFirst = operand == 0;
        return switch (this) {
            case POWER -> inFirst ? (b == 0 ? 0 : b * Math.pow(a, b - 1)) : (y == 0 ? 0 : y * Math.log(a));
            case MODULO -> inFirst ? 1 : -Math.floor(a / b);
            case LOG_BETA -> inFirst ? -Psi.difference(a, b) : -Psi.difference(b, a);
            case CHOOSE -> y * LOG_CHOOSE.slope(a, b, 0, y, operand);
            case LOG_CHOOSE -> inFirst ? Psi.difference(a - Math.rint(b) + 1, Math.rint(b)) : 0;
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
