package io.mcmc.math.autodiff;

import io.mcmc.math.distribution.StandardNormal;

/**
 * Normalised log densities, element by element, in R's parameterisations. Outside the support a log density is negative
 * infinity, and with an invalid parameter it is NaN. Derivatives follow from the operations they are made of.
 */
public final class LogDensities {
    private static final Var ZERO = Var.of(0);
    private static final Var ONE = Var.of(1);
    private static final Var HALF = Var.of(0.5);

    private LogDensities() {}

    public static Var normal(Var x, Var mean, Var sd) {
        return x.minus(mean)
                .square()
                .times(Var.of(-0.5).over(sd.square()))
                .minus(sd.log().plus(StandardNormal.LOG_NORMALISER));
    }

    public static Var normal(Var x, double mean, double sd) {
        return normal(x, Var.of(mean), Var.of(sd));
    }

    public static Var logNormal(Var x, Var meanLog, Var sdLog) {
        Var logX = x.log();
        return within(ZERO.apply(Binary.LESS, x), normal(logX, meanLog, sdLog).minus(logX));
    }

    public static Var studentT(Var x, Var df, Var location, Var scale) {
        Var normaliser =
                df.over(2).apply(Binary.LOG_BETA, HALF).plus(df.log().over(2)).plus(scale.log());
        Var spread = x.minus(location).over(scale).square().over(df).apply(Unary.LOG1P);
        return spread.times(df.plus(1).over(-2)).minus(normaliser);
    }

    public static Var cauchy(Var x, Var location, Var scale) {
        return studentT(x, ONE, location, scale);
    }

    public static Var logistic(Var x, Var location, Var scale) {
        Var z = x.minus(location).over(scale).apply(Unary.ABS).negate();
        return z.minus(z.apply(Unary.LOG1P_EXP).times(2)).minus(scale.log());
    }

    public static Var uniform(Var x, Var lower, Var upper) {
        return within(between(x, lower, upper), ZERO)
                .minus(positive(upper.minus(lower)).log());
    }

    public static Var exponential(Var x, Var rate) {
        return within(atLeastZero(x), rate.log().minus(x.times(rate)));
    }

    public static Var gamma(Var x, Var shape, Var rate) {
        Var normaliser = positive(shape).apply(Unary.LOG_GAMMA).minus(shape.times(rate.log()));
        return within(
                atLeastZero(x), timesLog(shape.minus(1), x).minus(x.times(rate).plus(normaliser)));
    }

    public static Var weibull(Var x, Var shape, Var scale) {
        Var z = x.over(positive(scale));
        Var kernel = timesLog(shape.minus(1), z).minus(z.apply(Binary.POWER, shape));
        return within(atLeastZero(x), kernel.plus(shape.over(scale).log()));
    }

    public static Var beta(Var x, Var alpha, Var beta) {
        Var kernel = timesLog(alpha.minus(1), x).plus(timesLogComplement(beta.minus(1), x));
        return within(between(x, ZERO, ONE), kernel.minus(alpha.apply(Binary.LOG_BETA, beta)));
    }

    public static Var poisson(Var count, Var mean) {
        return within(isCount(count), timesLog(count, mean).minus(mean).minus(logFactorial(count)));
    }

    /** The Poisson distribution, given the logarithm of its mean. */
    public static Var poissonLog(Var count, Var logMean) {
        return within(
                isCount(count),
                count.apply(Binary.WEIGHT, logMean).minus(logMean.exp()).minus(logFactorial(count)));
    }

    public static Var binomial(Var successes, Var trials, Var probability) {
        Var kernel = timesLog(successes, probability).plus(timesLogComplement(trials.minus(successes), probability));
        return binomialOf(kernel, successes, trials);
    }

    /** The binomial distribution, given the log odds. */
    public static Var binomialLogit(Var successes, Var trials, Var logOdds) {
        Var kernel =
                logOdds.times(successes).minus(logOdds.apply(Unary.LOG1P_EXP).times(trials));
        return binomialOf(kernel, successes, trials);
    }

    /** The distribution of 0 or 1, given the log odds of 1. */
    public static Var bernoulliLogit(Var outcome, Var logOdds) {
        return binomialLogit(outcome, ONE, logOdds);
    }

    /** The negative binomial distribution, whose variance is {@code mean + mean^2 / size}. */
    public static Var negativeBinomial(Var count, Var size, Var mean) {
        Var odds = mean.over(size);
        Var total = count.plus(size);
        Var kernel = timesLog(count, odds).minus(total.times(odds.apply(Unary.LOG1P)));
        return within(isCount(count), kernel.minus(total.log().plus(size.apply(Binary.LOG_BETA, count.plus(1)))));
    }

    private static Var binomialOf(Var kernel, Var successes, Var trials) {
        Var possible = isCount(successes).apply(Binary.AND, successes.apply(Binary.LESS_OR_EQUAL, trials));
        Var density = within(possible, kernel.plus(trials.apply(Binary.LOG_CHOOSE, successes)));
        return Var.ifElse(isCount(trials), density, Var.of(Double.NaN));
    }

    private static Var within(Var inSupport, Var logDensity) {
        return Var.ifElse(inSupport, logDensity, Var.of(Double.NEGATIVE_INFINITY));
    }

    private static Var timesLog(Var weight, Var x) {
        return weight.apply(Binary.WEIGHT, x.log());
    }

    private static Var timesLogComplement(Var weight, Var x) {
        return weight.apply(Binary.WEIGHT, x.negate().apply(Unary.LOG1P));
    }

    private static Var logFactorial(Var count) {
        return count.plus(1).apply(Unary.LOG_GAMMA);
    }

    private static Var positive(Var parameter) {
        return parameter.apply(Unary.POSITIVE);
    }

    private static Var atLeastZero(Var x) {
        return ZERO.apply(Binary.LESS_OR_EQUAL, x);
    }

    private static Var between(Var x, Var lower, Var upper) {
        return lower.apply(Binary.LESS_OR_EQUAL, x).apply(Binary.AND, x.apply(Binary.LESS_OR_EQUAL, upper));
    }

    private static Var isCount(Var x) {
        return x.apply(Binary.EQUAL, x.apply(Unary.FLOOR).apply(Unary.ABS));
    }
}
