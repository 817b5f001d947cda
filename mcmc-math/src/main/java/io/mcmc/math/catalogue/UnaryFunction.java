package io.mcmc.math.catalogue;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.graph.Curvature;
import io.mcmc.math.graph.ScalarFunction;
import org.apache.commons.numbers.gamma.LogGamma;

/** The functions of one number that are no operation of the graph. Outside its domain a function is NaN. */
public enum UnaryFunction implements ScalarFunction {
    FLOOR,
    CEILING,
    EXPM1,
    LOG2,
    LOG10,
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
    /** {@code log(1 - exp(x))}. */
    LOG1M_EXP,
    /** {@code log(1 - exp(-exp(x)))}. */
    LOG_INVERSE_CLOGLOG,
    /** The log of the normal distribution function over its density. */
    LOG_MILLS_RATIO;

    private static final double LOG_2 = Math.log(2);
    private static final double LOG_10 = Math.log(10);

    /** Below this, {@code exp(x)} is lost beside 1. */
    private static final double LOG_NEGLIGIBLE = -40;

    /** Below this, four terms of the Mills ratio's continued fraction have more digits than a difference has. */
    private static final double FAR_LEFT = -100;

    public double at(double x) {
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
            case GAMMA -> org.apache.commons.numbers.gamma.Gamma.value(x);
            case LOG_GAMMA -> x == Double.POSITIVE_INFINITY || x == 0 ? Double.POSITIVE_INFINITY : LogGamma.value(x);
            case LOGIT -> Math.log(x / (1 - x));
            case INVERSE_LOGIT -> 1 / (1 + Math.exp(-x));
            case NORMAL_CDF -> StandardNormal.cdf(x);
            case LOG_NORMAL_CDF -> StandardNormal.logCdf(x);
            case NORMAL_QUANTILE -> StandardNormal.quantile(x);
            case LOG1M_EXP -> x > -LOG_2 ? Math.log(-Math.expm1(x)) : Math.log1p(-Math.exp(x));
            case LOG_INVERSE_CLOGLOG -> x < LOG_NEGLIGIBLE ? x : LOG1M_EXP.at(-Math.exp(x));
            case LOG_MILLS_RATIO ->
                x > 0
                        ? StandardNormal.logCdf(x) - StandardNormal.logDensity(x)
                        : -Math.log(StandardNormal.logCdfSlope(x));
        };
    }

    @Override
    public double value(double x, double unused, double alsoUnused) {
        return at(x);
    }

    @Override
    public double slope(double x, double unused, double alsoUnused, double y, int operand) {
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
            case GAMMA -> y * Psi.at(x);
            case LOG_GAMMA -> Psi.at(x);
            case LOGIT -> 1 / (x * (1 - x));
            case INVERSE_LOGIT -> y * INVERSE_LOGIT.at(-x);
            case NORMAL_CDF -> Math.exp(StandardNormal.logDensity(x));
            case LOG_NORMAL_CDF -> StandardNormal.logCdfSlope(x);
            case NORMAL_QUANTILE -> Math.exp(-StandardNormal.logDensity(y));
            case LOG1M_EXP -> -1 / Math.expm1(-x);
            case LOG_INVERSE_CLOGLOG -> x < LOG_NEGLIGIBLE ? 1 : y == 0 ? 0 : Math.exp(x) / Math.expm1(Math.exp(x));
            case LOG_MILLS_RATIO ->
                x < FAR_LEFT ? -1 / (x + 2 / (x + 3 / (x + 4 / x))) : x + StandardNormal.logCdfSlope(x);
        };
    }

    @Override
    public Curvature curvature() {
        return this == LOG_NORMAL_CDF || this == LOG_INVERSE_CLOGLOG ? Curvature.CONCAVE : Curvature.UNKNOWN;
    }

    /** Exact at powers of two, which comparisons and {@code floor} can tell. */
    private static double log2(double x) {
        int exponent = Math.getExponent(x);
        return exponent + Math.log(Math.scalb(x, -exponent)) / LOG_2;
    }
}
