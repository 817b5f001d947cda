package io.mcmc.math.prior;

import io.mcmc.api.Prior;
import io.mcmc.api.Support;
import io.mcmc.math.expression.Expression.Literal;
import java.util.List;
import java.util.StringJoiner;
import java.util.random.RandomGenerator;

/** A family's law on an interval. Probabilities are measured in the tail where the interval lies, and in logs. */
final class TruncatedPrior implements Prior {
    private static final double LOG_HALF = Math.log(0.5);
    /** With less mass than this left, inverting the distribution function is cheaper than rejecting draws. */
    private static final double LOG_LEAST_MASS_TO_REJECT = Math.log(0.05);

    private final Family family;
    private final List<Double> arguments;
    private final Law law;
    private final Support support;
    private final boolean cutBelow;
    private final boolean cutAbove;
    private final boolean inUpperTail;
    /** The log probability of the tail beyond the interval's outer end. */
    private final double logBeyond;

    private final double logMass;

    /** The interval must lie within the law's support. */
    TruncatedPrior(Family family, List<Double> arguments, Law law, Support support) {
        this.family = family;
        this.arguments = List.copyOf(arguments);
        this.law = law;
        this.support = support;
        cutBelow = support.lower() > law.support().lower();
        cutAbove = support.upper() < law.support().upper();
        double logAboveLower = cutBelow ? law.logTail(support.lower(), true) : 0;
        inUpperTail = logAboveLower < LOG_HALF;
        double logWhole;
        if (inUpperTail) {
            logWhole = logAboveLower;
            logBeyond = cutAbove ? law.logTail(support.upper(), true) : Double.NEGATIVE_INFINITY;
        } else {
            logWhole = cutAbove ? law.logTail(support.upper(), false) : 0;
            logBeyond = cutBelow ? law.logTail(support.lower(), false) : Double.NEGATIVE_INFINITY;
        }
        logMass = logWhole + Math.log(-Math.expm1(logBeyond - logWhole));
    }

    /** Whether the interval holds enough probability to renormalise by. */
    boolean hasMass() {
        return Double.isFinite(logMass);
    }

    @Override
    public String family() {
        return family.label();
    }

    @Override
    public List<Double> arguments() {
        return arguments;
    }

    @Override
    public Support support() {
        return support;
    }

    @Override
    public double logDensity(double x) {
        return support.contains(x) ? law.logDensity(x) - logMass : Double.NEGATIVE_INFINITY;
    }

    @Override
    public double slope(double x) {
        return law.slope(x);
    }

    @Override
    public double quantile(double probability) {
        if (probability <= 0 || probability >= 1) {
            return probability <= 0 ? support.lower() : support.upper();
        }
        double logShare = logMass + (inUpperTail ? Math.log1p(-probability) : Math.log(probability));
        double logTail = Math.max(logShare, logBeyond) + Math.log1p(Math.exp(-Math.abs(logShare - logBeyond)));
        return inside(law.quantile(Math.min(0, logTail), inUpperTail));
    }

    @Override
    public double sample(RandomGenerator random) {
        if (logMass < LOG_LEAST_MASS_TO_REJECT) {
            return quantile(random.nextDouble(Double.MIN_NORMAL, 1));
        }
        while (true) {
            double x = law.sample(random);
            if ((!cutBelow || x > support.lower()) && (!cutAbove || x < support.upper())) {
                return inside(x);
            }
        }
    }

    /** Rounding can put a value on an end of the open interval, as half of all draws from gamma(0.001, 0.001) are. */
    private double inside(double x) {
        return Math.max(Math.nextUp(support.lower()), Math.min(Math.nextDown(support.upper()), x));
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",", family.label() + "(", ")");
        for (double argument : arguments) {
            text.add(Literal.format(argument));
        }
        return cutBelow || cutAbove ? text + " truncated to " + describe(support) : text.toString();
    }

    static String describe(Support interval) {
        return "(" + Literal.format(interval.lower()) + ", " + Literal.format(interval.upper()) + ")";
    }
}
