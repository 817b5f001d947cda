package io.mcmc.math.catalogue;

import io.mcmc.api.Prior;
import io.mcmc.api.Support;
import io.mcmc.math.graph.Arithmetic;
import io.mcmc.math.graph.Formula;
import io.mcmc.math.graph.Op;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A continuous distribution with fixed arguments, cut to an open interval and renormalised. Probabilities are measured in
 * the tail where the interval lies, and in logs.
 */
public abstract class Truncated implements Prior {
    /** With less mass than this left, inverting the distribution function is cheaper than rejecting draws. */
    private static final double LOG_LEAST_MASS_TO_REJECT = Math.log(0.05);

    private final Univariate family;
    private final Entry entry;
    private final double[] arguments;
    private final Support support;
    private final boolean cutBelow;
    private final boolean cutAbove;
    private final boolean inUpperTail;

    /** The log probabilities of the tails beyond the interval's inner end and its outer one. */
    private final double logWhole;

    private final double logBeyond;
    private final double logMass;
    private final Curve logDensity;

    /** The arguments must be valid, and the interval must lie within the family's {@link Univariate#ends}. */
    protected Truncated(Univariate family, double[] arguments, Support support) {
        this.family = family;
        this.arguments = arguments.clone();
        this.support = support;
        entry = family.entry();
        double[] ends = family.ends(arguments);
        cutBelow = support.lower() > ends[0];
        cutAbove = support.upper() < ends[1];
        double logAboveLower = cutBelow ? logTail(support.lower(), true) : 0;
        inUpperTail = logAboveLower < Guarded.LOG_HALF.value();
        if (inUpperTail) {
            logWhole = logAboveLower;
            logBeyond = cutAbove ? logTail(support.upper(), true) : Double.NEGATIVE_INFINITY;
        } else {
            logWhole = cutAbove ? logTail(support.upper(), false) : 0;
            logBeyond = cutBelow ? logTail(support.lower(), false) : Double.NEGATIVE_INFINITY;
        }
        logMass = logWhole + Math.log(-Math.expm1(logBeyond - logWhole));
        logDensity = Curve.logDensity(entry, arguments, logMass);
    }

    private double logTail(double x, boolean above) {
        return entry.logTail(Real.of(x), Real.all(arguments), above).value();
    }

    /** Whether the interval holds any probability, and lies in a tail whose log probability is at least so much. */
    protected final boolean hasMass(double leastLogTail) {
        return Double.isFinite(logMass) && logWhole >= leastLogTail;
    }

    /** Whether the interval leaves out any of the family's support. */
    public final boolean isCut() {
        return cutBelow || cutAbove;
    }

    /** {@link #logDensity(double)} as a formula of one operand. */
    public final Formula logDensityFormula() {
        return (graph, operands) -> {
            Real x = Real.of(graph, operands.get(0));
            Real[] a = Real.all(arguments);
            Real density =
                    entry.extendsBeyondSupport() ? Guarded.extended(entry, x, a) : Guarded.logDensity(entry, x, a);
            if (isCut() || entry.extendsBeyondSupport()) {
                density = Real.apply(Barrier.FUNCTION, x, Real.of(support.lower()), Real.of(support.upper()))
                        .plus(density);
            }
            return density.minus(logMass).in(graph);
        };
    }

    /** The log probability of lying between two operands. */
    public final Formula logMassFormula() {
        return (graph, operands) -> {
            Real lower = Real.apply(Op.MAX, Real.of(graph, operands.get(0)), Real.of(support.lower()));
            Real upper = Real.apply(Op.MIN, Real.of(graph, operands.get(1)), Real.of(support.upper()));
            return lower.value() == support.lower() && upper.value() == support.upper()
                    ? graph.real(0)
                    : Guarded.logMass(entry, lower, upper, Real.all(arguments))
                            .minus(logMass)
                            .in(graph);
        };
    }

    @Override
    public final String family() {
        return family.label();
    }

    @Override
    public final List<Double> arguments() {
        Double[] boxed = new Double[arguments.length];
        for (int i = 0; i < boxed.length; i++) {
            boxed[i] = arguments[i];
        }
        return List.of(boxed);
    }

    @Override
    public final Support support() {
        return support;
    }

    @Override
    public final double logDensity(double x) {
        return support.contains(x) ? logDensity.value(x) : Double.NEGATIVE_INFINITY;
    }

    @Override
    public final double slope(double x) {
        return logDensity.slope(x);
    }

    @Override
    public final double quantile(double probability) {
        if (probability <= 0 || probability >= 1) {
            return probability <= 0 ? support.lower() : support.upper();
        }
        double logShare = logMass + (inUpperTail ? Math.log1p(-probability) : Math.log(probability));
        double logTail = Arithmetic.apply(Op.LOG_SUM_EXP, logShare, logBeyond, 0);
        return inside(entry.quantile(Math.min(0, logTail), inUpperTail, arguments));
    }

    @Override
    public final double sample(RandomGenerator random) {
        if (logMass < LOG_LEAST_MASS_TO_REJECT) {
            return quantile(random.nextDouble(Double.MIN_NORMAL, 1));
        }
        while (true) {
            double x = entry.draw(arguments, random);
            if ((!cutBelow || x > support.lower()) && (!cutAbove || x < support.upper())) {
                return inside(x);
            }
        }
    }

    /** Rounding can put a value on an end of the open interval, as half of all draws from gamma(0.001, 0.001) are. */
    private double inside(double x) {
        return Math.max(Math.nextUp(support.lower()), Math.min(Math.nextDown(support.upper()), x));
    }
}
