package io.mcmc.math.autodiff;

/**
 * Normalised log densities, element by element, in R's parameterisations. Outside the support a log density is negative
 * infinity, and with an invalid parameter it is NaN. {@link Distributions} has these and many more.
 */
public final class LogDensities {
    private LogDensities() {}

    public static Var normal(Var x, Var mean, Var sd) {
        return Distributions.normal(mean, sd).logDensity(x);
    }

    public static Var normal(Var x, double mean, double sd) {
        return Distributions.normal(mean, sd).logDensity(x);
    }

    public static Var logNormal(Var x, Var meanLog, Var sdLog) {
        return Distributions.lognormal(meanLog, sdLog).logDensity(x);
    }

    public static Var studentT(Var x, Var df, Var location, Var scale) {
        return Distributions.studentT(df, location, scale).logDensity(x);
    }

    public static Var cauchy(Var x, Var location, Var scale) {
        return Distributions.cauchy(location, scale).logDensity(x);
    }

    public static Var logistic(Var x, Var location, Var scale) {
        return Distributions.logistic(location, scale).logDensity(x);
    }

    public static Var uniform(Var x, Var lower, Var upper) {
        return Distributions.uniform(lower, upper).logDensity(x);
    }

    public static Var exponential(Var x, Var rate) {
        return Distributions.exponential(rate).logDensity(x);
    }

    public static Var gamma(Var x, Var shape, Var rate) {
        return Distributions.gamma(shape, rate).logDensity(x);
    }

    public static Var weibull(Var x, Var shape, Var scale) {
        return Distributions.weibull(shape, scale).logDensity(x);
    }

    public static Var beta(Var x, Var alpha, Var beta) {
        return Distributions.beta(alpha, beta).logDensity(x);
    }

    public static Var poisson(Var count, Var mean) {
        return Distributions.poisson(mean).logDensity(count);
    }

    /** The Poisson distribution, given the logarithm of its mean. */
    public static Var poissonLog(Var count, Var logMean) {
        return Distributions.poissonLog(logMean).logDensity(count);
    }

    public static Var binomial(Var successes, Var trials, Var probability) {
        return Distributions.binomial(trials, probability).logDensity(successes);
    }

    /** The binomial distribution, given the log odds. */
    public static Var binomialLogit(Var successes, Var trials, Var logOdds) {
        return Distributions.binomialLogit(trials, logOdds).logDensity(successes);
    }

    /** The distribution of 0 or 1, given the log odds of 1. */
    public static Var bernoulliLogit(Var outcome, Var logOdds) {
        return Distributions.bernoulliLogit(logOdds).logDensity(outcome);
    }

    /** The negative binomial distribution, whose variance is {@code mean + mean^2 / size}. */
    public static Var negativeBinomial(Var count, Var size, Var mean) {
        return Distributions.negBinomial2(mean, size).logDensity(count);
    }
}
