package io.mcmc.models.basic.density;

import io.mcmc.api.Draws;
import io.mcmc.api.Finding;
import io.mcmc.api.Gradient;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.math.autodiff.Calculation;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Translator;
import io.mcmc.math.linalg.Matrices;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A log density that the user wrote. NaN counts as zero density and is tallied; positive infinity is refused. */
final class WrittenDensity implements Gradient {
    static final Option<String> OPTION =
            Option.text("log-density", "EXPR", "The log density of the parameters as declared, up to a constant.");

    /** The exponential overflows at 710, which is more than this many times the logarithm of any usual scale. */
    private static final double FAR = 50;

    private final Declarations declarations;
    private final Calculation calculation;
    private final boolean jumps;
    private long undefined;
    private double[] mildestUndefined = {};

    WrittenDensity(Expression expression, Declarations declarations, Variables variables) {
        this.declarations = declarations;
        Translator translator = new Translator(variables);
        calculation = new Calculation(Variables.scalar(expression, translator), declarations.size());
        jumps = translator.hasJumps();
        Set<String> used = new HashSet<>();
        for (Name name : expression.names()) {
            used.add(name.name());
        }
        for (int i = 0; i < declarations.size(); i++) {
            if (!used.contains(declarations.name(i)) && !declarations.isBounded(i)) {
                throw new InputException("--log-density does not use the parameter '" + declarations.name(i)
                        + "', so the density is improper. Use it, remove it or bound it on both sides.");
            }
        }
    }

    static Expression parse(Options options) {
        return Expression.parse(options.get(OPTION), "--" + OPTION.name());
    }

    /** Whether the gradient would mislead a sampler. */
    boolean hasJumps() {
        return jumps;
    }

    boolean isConcave() {
        return calculation.isConcave();
    }

    @Override
    public double logDensity(double[] point) {
        return checked(calculation.logDensity(point), point);
    }

    @Override
    public double logDensity(double[] point, double[] gradient) {
        return checked(calculation.logDensity(point, gradient), point);
    }

    /** A warning, if the density has been NaN anywhere so far. */
    synchronized List<Finding> findings() {
        if (undefined == 0) {
            return List.of();
        }
        return List.of(new Finding(
                Finding.Severity.WARNING,
                "--log-density was NaN at " + undefined + " of the points tried, such as "
                        + declarations.describe(mildestUndefined)
                        + ". They were given zero density. This usually means that a --parameter lacks a bound."));
    }

    /** Whether every NaN so far was met so far beyond the draws that it is overflow, and no sign of a missing bound. */
    synchronized boolean isUndefinedOnlyFarFrom(Draws draws) {
        for (int i = 0; i < mildestUndefined.length; i++) {
            double largest = 1;
            for (double[] chain : draws.values(i)) {
                largest = Arrays.stream(chain).map(Math::abs).reduce(largest, Math::max);
            }
            if (Math.abs(mildestUndefined[i]) > FAR * largest) {
                return true;
            }
        }
        return false;
    }

    private double checked(double value, double[] point) {
        if (value == Double.POSITIVE_INFINITY) {
            throw new InputException("--log-density is +Inf at " + declarations.describe(point)
                    + ", so the density is probably improper. Check its signs, or bound the parameters.");
        }
        if (Double.isNaN(value)) {
            tallyUndefined(Arrays.copyOf(point, declarations.size()));
            return Double.NEGATIVE_INFINITY;
        }
        return value;
    }

    /** Keeps the point nearest to the origin, which is the same whatever the order in which threads come. */
    private synchronized void tallyUndefined(double[] point) {
        int order = Double.compare(Matrices.norm(point), Matrices.norm(mildestUndefined));
        if (undefined++ == 0 || order < 0 || (order == 0 && Arrays.compare(point, mildestUndefined) < 0)) {
            mildestUndefined = point;
        }
    }
}
