package io.mcmc.math.distribution;

import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.RegularizedBeta;

/** The special functions that hand-written likelihoods need, so that a plugin can do without a library of its own. */
public final class SpecialFunctions {
    private SpecialFunctions() {}

    public static double logGamma(double x) {
        return LogGamma.value(x);
    }

    public static double digamma(double x) {
        return Digamma.value(x);
    }

    /** Accurate even where one argument is so large that a difference of {@link #logGamma}s would not be. */
    public static double logBeta(double a, double b) {
        return LogBeta.value(a, b);
    }

    /**
     * The log of the regularised incomplete beta function {@code I_x(a, b)}, at {@code x = odds / (1 + odds)}. Odds keep
     * their precision where x would round to 1. Below about -690 the result is that of a geometric series with the
     * same first two terms.
     */
    public static double logIncompleteBeta(double odds, double a, double b) {
        double x = odds / (1 + odds);
        double value = odds <= 1 ? RegularizedBeta.value(x, a, b) : RegularizedBeta.complement(1 / (1 + odds), b, a);
        if (value > 1e-300) {
            return Math.log(value);
        }
        double first = -a * Math.log1p(1 / odds) - b * Math.log1p(odds) - Math.log(a) - logBeta(a, b);
        return first - Math.log1p(-x * (a + b) / (a + 1));
    }
}
