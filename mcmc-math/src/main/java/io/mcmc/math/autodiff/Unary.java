package io.mcmc.math.autodiff;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.ScalarFunction;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.Gamma;
import org.apache.commons.numbers.gamma.LogGamma;

/** The functions of one number, each with its derivative. Outside its domain a function is NaN. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Unary {
    NEGATE(Op.NEGATE),
    SQUARE(Op.SQUARE),
    SQRT(Op.SQRT),
    ABS(Op.ABS),
    SIGN(Op.SIGN),
    FLOOR,
    CEILING,
    EXP(Op.EXP),
    EXPM1,
    LOG(Op.LOG),
    LOG1P(Op.LOG1P),
    LOG2,
    LOG10,
    /** {@code log(1 + exp(x))}, without overflow. */
    LOG1P_EXP(Op.LOG1P_EXP),
    SIN,
    COS,
    TAN,
    ATAN,
    TANH,
    GAMMA,
    LOG_GAMMA,
    LOGIT,
    INVERSE_LOGIT,
    NORMAL_CDF,
    LOG_NORMAL_CDF,
    NORMAL_QUANTILE,
    /** The number itself if it is positive, and otherwise NaN: the check on a scale or shape. */
    POSITIVE(Op.POSITIVE);

    private static final double LOG_2 = Math.log(2);
    private static final double LOG_10 = Math.log(10);

    private final Object operation;

    Unary(Op op) {
        operation = op;
    }

    Unary() {
        operation = new ScalarFunction() {
            @Override
            public double value(double a, double b, double c) {
                return Unary.this.value(a);
            }

            @Override
            public double slope(double a, double b, double c, double value, int operand) {
                return Unary.this.slope(a, value);
            }
        };
    }

    /** An {@link Op}, or else a {@link ScalarFunction}. */
    Object operation() {
        return operation;
    }

    private double value(double x) {
        return switch (this) {
            case FLOOR -> Math.floor(x);
            case CEILING -> Math.ceil(x);
            case EXPM1 -> Math.expm1(x);
            case LOG2 -> log2(x);
            case LOG10 -> Math.log10(x);
            case SIN -> Math.sin(x);
            case COS -> Math.cos(x);
            case TAN -> Math.tan(x);
            case ATAN -> Math.atan(x);
            case TANH -> Math.tanh(x);
            case GAMMA -> Gamma.value(x);
            case LOG_GAMMA -> x == Double.POSITIVE_INFINITY || x == 0 ? Double.POSITIVE_INFINITY : LogGamma.value(x);
            case LOGIT -> Math.log(x / (1 - x));
            case INVERSE_LOGIT -> 1 / (1 + Math.exp(-x));
            case NORMAL_CDF -> StandardNormal.cdf(x);
            case LOG_NORMAL_CDF -> StandardNormal.logCdf(x);
            case NORMAL_QUANTILE -> StandardNormal.quantile(x);
            default -> throw new IllegalStateException(this + " is an operation of the graph");
        };
    }

    /** The derivative at x, where the function's value is y. */
    private double slope(double x, double y) {
        return switch (this) {
            case FLOOR, CEILING -> 0;
            case EXPM1 -> Math.exp(x);
            case LOG2 -> 1 / (x * LOG_2);
            case LOG10 -> 1 / (x * LOG_10);
            case SIN -> Math.cos(x);
            case COS -> -Math.sin(x);
            case TAN -> 1 + y * y;
            case ATAN -> 1 / (1 + x * x);
            case TANH -> 1 - y * y;
            case GAMMA -> y * Digamma.value(x);
            case LOG_GAMMA -> Digamma.value(x);
            case LOGIT -> 1 / (x * (1 - x));
            case INVERSE_LOGIT -> y * INVERSE_LOGIT.value(-x);
            case NORMAL_CDF -> Math.exp(StandardNormal.logDensity(x));
            case LOG_NORMAL_CDF -> StandardNormal.logCdfSlope(x);
            case NORMAL_QUANTILE -> Math.exp(-StandardNormal.logDensity(y));
            default -> throw new IllegalStateException(this + " is an operation of the graph");
        };
    }

    /** Exact at powers of two, which comparisons and {@code floor} can tell. */
    private static double log2(double x) {
        int exponent = Math.getExponent(x);
        return exponent + Math.log(Math.scalb(x, -exponent)) / LOG_2;
    }
}
