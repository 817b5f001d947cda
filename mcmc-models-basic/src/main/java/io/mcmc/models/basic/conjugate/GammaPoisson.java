package io.mcmc.models.basic.conjugate;

import io.mcmc.api.InputException;
import io.mcmc.api.Model;
import io.mcmc.api.Observations;
import io.mcmc.api.Option;
import io.mcmc.api.Prior;
import io.mcmc.api.Quantity;
import io.mcmc.api.Request;
import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.expression.Expression.Literal;
import io.mcmc.math.regression.Alias;
import io.mcmc.math.regression.Aliased;
import io.mcmc.math.regression.Difference;
import io.mcmc.models.basic.conjugate.ConjugateModel.Likelihood;
import io.mcmc.models.basic.input.CompleteRows;
import io.mcmc.models.basic.input.Variable;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** One rate of events, shared by all rows, under a gamma prior. */
public final class GammaPoisson implements Aliased {
    private static final Quantity LAMBDA = Quantity.positive("lambda");
    private static final Option<String> Y = Variable.option("y", "The counts.");
    private static final Option<String> EXPOSURE = Variable.option(
                    "exposure", "The time or area over which each was counted; one number serves all rows.")
            .withDefault("1");
    private static final Option<Double> ALPHA =
            Option.number("alpha", "The gamma prior's shape.").withDefault("0.5");
    private static final Option<Double> BETA = Option.number("beta", "The gamma prior's rate; 0 makes it improper.")
            .withDefault("0");

    private static final Alias ALIAS = Alias.of(
            "MCpoissongamma",
            Difference.required("lambda", "gamma(0.5,0)", "--alpha", "--beta").unless("--prior lambda"));

    @Override
    public String name() {
        return "gamma-poisson";
    }

    @Override
    public List<Alias> replaces() {
        return List.of(ALIAS);
    }

    @Override
    public String description() {
        return "A rate, from counts of events";
    }

    @Override
    public String help() {
        return "y ~ Poisson(lambda * exposure), with lambda ~ Gamma(shape alpha, rate beta). All rows share lambda.";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Y, EXPOSURE, ALPHA, BETA);
    }

    @Override
    public List<PriorHelp> priors() {
        return List.of(new PriorHelp("lambda", "gamma(--alpha, --beta); only that family"));
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--y 2,0,5 --exposure 1,1,2.5");
    }

    @Override
    public Model build(Request request) {
        ALIAS.report(request);
        Variable y = Variable.numbers(request, Y).requireCounts();
        Variable exposure = y.companion(request, EXPOSURE).requirePositive();
        CompleteRows rows = new CompleteRows(List.of(y.values(), exposure.values()), request);
        double[] exposures = rows.of(exposure.values());
        Observations observations =
                new Observations(y.name(), rows.of(y.values()), new double[0], rows.indices(), true);

        Optional<Prior> prior = prior(request);
        List<Double> shapeAndRate =
                prior.map(Prior::arguments).orElse(List.of(Conjugacy.positive(request, ALPHA), 0.0));
        Prior posterior = Conjugacy.distribution(
                "gamma",
                shapeAndRate.get(0) + Conjugacy.sum(observations.values()),
                shapeAndRate.get(1) + Conjugacy.sum(exposures));
        return new ConjugateModel(
                request, LAMBDA, new Likelihood(new Poisson(), observations, exposures), prior, posterior);
    }

    private static Optional<Prior> prior(Request request) {
        Optional<Prior> stated = Conjugacy.stated(request, LAMBDA, "gamma", List.of(ALPHA, BETA));
        if (stated.isPresent()) {
            return stated;
        }
        double shape = Conjugacy.positive(request, ALPHA);
        double rate = request.options().get(BETA);
        if (rate < 0) {
            throw new InputException("--beta must be 0 or more, not " + Literal.format(rate) + ".");
        }
        if (rate == 0) {
            request.priors().record(LAMBDA.name(), "gamma(" + Literal.format(shape) + ",0)", false);
            return Optional.empty();
        }
        return Optional.of(Conjugacy.adopt(request, LAMBDA, "gamma", shape, rate));
    }

    private static final class Poisson implements ConjugateModel.Family {
        @Override
        public Var logDensities(Var counts, Var exposures, Var rate) {
            return LogDensities.poisson(counts, exposures.times(rate));
        }

        @Override
        public double simulate(RandomGenerator random, double exposure, double rate) {
            return (double) Variates.poisson(random, exposure * rate);
        }
    }
}
