package io.mcmc.math.autodiff;

import io.mcmc.api.Prior;
import io.mcmc.math.catalogue.Truncated;
import io.mcmc.math.catalogue.UnaryFunction;
import io.mcmc.math.catalogue.Univariate;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** A prior as a distribution. Its own arguments are fixed within it, so it has none. */
record PriorDistribution(Prior prior) implements Distribution {
    /** The tanh-sinh rule for the mean has so many steps of this size each way, and so ends within 1e-13 of 0 and 1. */
    private static final int STEPS = 48;

    private static final double STEP = 1.0 / 16;

    /** If the outermost terms hold more of the sum than this, the tails are too heavy for a mean to be found. */
    private static final double NEGLIGIBLE = 1e-4;

    @Override
    public String name() {
        return prior.family();
    }

    @Override
    public List<Var> arguments() {
        return List.of();
    }

    @Override
    public boolean isUnivariate() {
        return true;
    }

    @Override
    public boolean isDiscrete() {
        return false;
    }

    @Override
    public Var logDensity(Var x) {
        Var logDensity = prior instanceof Truncated known
                ? Var.apply(known.logDensityFormula(), x)
                : x.apply(prior::logDensity, prior::slope);
        return logDensity.asDensityOf(this, x);
    }

    @Override
    public Optional<Var> logMass(Var lower, Var upper) {
        if (prior instanceof Truncated known) {
            return Optional.of(Var.apply(known.logMassFormula(), lower, upper));
        }
        Var covers = lower.apply(Binary.LESS_OR_EQUAL, Var.of(prior.support().lower()))
                .apply(Binary.AND, Var.of(prior.support().upper()).apply(Binary.LESS_OR_EQUAL, upper));
        return covers.isEverywhere(1) ? Optional.of(covers.log()) : Optional.empty();
    }

    @Override
    public void draw(double[][] arguments, RandomGenerator random, double[] variate) {
        variate[0] = prior.sample(random);
    }

    /** That of a truncated prior is the integral of its quantiles. */
    @Override
    public void mean(double[][] arguments, double[] mean) {
        if (prior instanceof Truncated known && !known.isCut()) {
            double[] values =
                    prior.arguments().stream().mapToDouble(Double::doubleValue).toArray();
            mean[0] = Univariate.named(prior.family()).orElseThrow().mean(values);
            return;
        }
        double sum = 0;
        double size = 0;
        for (int step = -STEPS; step <= STEPS; step++) {
            double term = term(step * STEP);
            sum += term;
            size += Math.abs(term);
        }
        double ends = Math.abs(term(-STEPS * STEP)) + Math.abs(term(STEPS * STEP));
        mean[0] = ends <= NEGLIGIBLE * size ? sum : Double.NaN;
    }

    private double term(double t) {
        double logOdds = Math.PI * Math.sinh(t);
        double weight = STEP * Math.PI * Math.cosh(t) / (2 + 2 * Math.cosh(logOdds));
        return weight * prior.quantile(UnaryFunction.INVERSE_LOGIT.at(logOdds));
    }

    @Override
    public Optional<String> fault(double[] variate, double[][] arguments) {
        return prior.support().contains(variate[0])
                ? Optional.empty()
                : Optional.of(Double.isNaN(variate[0]) ? "is missing" : "is outside the support of " + prior);
    }
}
