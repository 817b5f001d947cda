package io.mcmc.models.basic.density;

import io.mcmc.api.Draws;
import io.mcmc.api.Finding;
import io.mcmc.api.Gradient;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.Calculation;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Misfit;
import io.mcmc.math.expression.Translator;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.random.RandomStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** A log density that the user wrote. NaN counts as zero density and is tallied; positive infinity is refused. */
final class WrittenDensity implements Gradient {
    static final Option<String> OPTION =
            Option.text("log-density", "EXPR", "The log density of the parameters as declared, up to a constant.");

    /** The exponential overflows at 710, which is more than this many times the logarithm of any usual scale. */
    private static final double FAR = 50;

    /** A density with a misfit that is zero at so many scattered points is taken to be zero because of it. */
    private static final int PROBES = 100;

    private final Declarations declarations;
    private final Calculation calculation;
    private final boolean jumps;
    private final List<Misfit> misfits;
    private long undefined;
    private double[] mildestUndefined = {};

    WrittenDensity(Expression expression, Declarations declarations, Variables variables) {
        this.declarations = declarations;
        Translator translator = new Translator(variables);
        calculation = new Calculation(Variables.scalar(expression, translator), declarations.size());
        jumps = translator.hasJumps();
        misfits = translator.misfits();
        BitSet used = variables.parametersOf(expression);
        for (int i = 0; i < declarations.size(); i++) {
            if (!used.get(i) && !declarations.isBounded(i)) {
                throw new InputException("--log-density does not use the parameter '" + declarations.name(i)
                        + "', so the density is improper. Use it, remove it or bound it on both sides.");
            }
        }
    }

    static Expression parse(Options options) {
        return Expression.parse(options.get(OPTION), "--" + OPTION.name());
    }

    /**
     * The datum or constant that leaves the density zero everywhere, if one does.
     *
     * @param start values to hold the parameters at, and NaN for those that may be anywhere
     */
    Optional<Misfit> culprit(double[] start) {
        RandomGenerator random = RandomStream.of(0, 0);
        double[] point = new double[start.length];
        for (int probe = 0; probe < PROBES && !misfits.isEmpty(); probe++) {
            double spread = (1 + probe) / 10.0;
            for (int i = 0; i < point.length; i++) {
                point[i] = Double.isNaN(start[i])
                        ? inside(declarations.support(i), spread * random.nextGaussian())
                        : start[i];
            }
            if (calculation.logDensity(point) > Double.NEGATIVE_INFINITY) {
                return Optional.empty();
            }
        }
        return misfits.stream().findFirst();
    }

    private static double inside(Support support, double free) {
        if (Double.isFinite(support.lower()) && Double.isFinite(support.upper())) {
            return support.lower() + (support.upper() - support.lower()) / (1 + Math.exp(-free));
        }
        if (Double.isFinite(support.lower())) {
            return support.lower() + Math.exp(free);
        }
        return Double.isFinite(support.upper()) ? support.upper() - Math.exp(free) : Math.sinh(free);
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
