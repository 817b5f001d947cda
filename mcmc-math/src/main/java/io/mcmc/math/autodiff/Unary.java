package io.mcmc.math.autodiff;

import io.mcmc.math.distribution.StandardNormal;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.Gamma;
import org.apache.commons.numbers.gamma.LogGamma;

/** The functions of one number, each with its derivative. Outside its domain a function is NaN. */
public enum Unary {
    NEGATE,
    SQUARE,
    SQRT,
    ABS,
    SIGN,
    FLOOR,
    CEILING,
    EXP,
    EXPM1,
    LOG,
    LOG1P,
    LOG2,
    LOG10,
    /** {@code log(1 + exp(x))}, without overflow. */
    LOG1P_EXP,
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
    POSITIVE;

    private static final double LOG_2 = Math.log(2);
    private static final double LOG_10 = Math.log(10);

    double value(double x) {
        return switch (this) {
            case NEGATE -> -x;
            case SQUARE -> x * x;
            case SQRT -> Math.sqrt(x);
            case ABS -> Math.abs(x);
            case SIGN -> Math.signum(x);
            case FLOOR -> Math.floor(x);
            case CEILING -> Math.ceil(x);
            case EXP -> Math.exp(x);
            case EXPM1 -> Math.expm1(x);
            case LOG -> Math.log(x);
            case LOG1P -> Math.log1p(x);
            case LOG2 -> log2(x);
            case LOG10 -> Math.log10(x);
            case LOG1P_EXP -> Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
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
            case POSITIVE -> x > 0 ? x : Double.NaN;
        };
    }

    /** The derivative at x, where the function's value is y. */
    double slope(double x, double y) {
        return switch (this) {
            case NEGATE -> -1;
            case SQUARE -> 2 * x;
            case SQRT -> 0.5 / y;
            case ABS -> Math.signum(x);
            case SIGN, FLOOR, CEILING -> 0;
            case EXP -> y;
            case EXPM1 -> Math.exp(x);
            case LOG -> 1 / x;
            case LOG1P -> 1 / (1 + x);
            case LOG2 -> 1 / (x * LOG_2);
            case LOG10 -> 1 / (x * LOG_10);
            case LOG1P_EXP -> INVERSE_LOGIT.value(x);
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
            case POSITIVE -> 1;
        };
    }

    /** Exact at powers of two, which comparisons and {@code floor} can tell. */
    private static double log2(double x) {
        int exponent = Math.getExponent(x);
        return exponent + Math.log(Math.scalb(x, -exponent)) / LOG_2;
    }
}
