package io.mcmc.models.basic.conjugate;

import io.mcmc.api.InputException;
import io.mcmc.api.Model;
import io.mcmc.api.Observations;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Prior;
import io.mcmc.api.Quantity;
import io.mcmc.api.Request;
import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.regression.Alias;
import io.mcmc.math.regression.Aliased;
import io.mcmc.math.regression.Difference;
import io.mcmc.math.sample.Moments;
import io.mcmc.models.basic.conjugate.ConjugateModel.Likelihood;
import io.mcmc.models.basic.input.CompleteRows;
import io.mcmc.models.basic.input.Variable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The mean of normal data whose variance is known, under a normal or flat prior. */
public final class NormalNormal implements Aliased {
    private static final Quantity MU = Quantity.real("mu");
    private static final Option<String> Y = Variable.option("y", "The measurements.");
    private static final Option<Double> SIGMA2 = Option.number("sigma2", "The known variance of a measurement.");
    private static final Option<Double> MU0 = Option.number("mu0", "The normal prior's mean.");
    private static final Option<Double> TAU20 = Option.number("tau20", "The normal prior's variance.");

    private static final Alias ALIAS = Alias.of(
            "MCnormalnormal",
            Difference.required("mu", "flat", "--mu0", "--tau20").unless("--prior mu"));

    @Override
    public String name() {
        return "normal-normal";
    }

    @Override
    public List<Alias> replaces() {
        return List.of(ALIAS);
    }

    @Override
    public String description() {
        return "A normal mean, with the variance known";
    }

    @Override
    public String help() {
        return "y ~ Normal(mu, variance sigma2), with mu ~ Normal(mu0, variance tau20), or flat without those two.";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Y, SIGMA2, MU0, TAU20);
    }

    @Override
    public List<PriorHelp> priors() {
        return List.of(new PriorHelp("mu", "flat; only a normal prior may replace it"));
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--y 2.65,1.8,2.29 --sigma2 1 --mu0 0 --tau20 4");
    }

    @Override
    public Model build(Request request) {
        ALIAS.report(request);
        Variable y = Variable.numbers(request, Y);
        CompleteRows rows = new CompleteRows(List.of(y.values()), request);
        Observations observations =
                new Observations(y.name(), rows.of(y.values()), new double[0], rows.indices(), false);
        double[] sds = new double[observations.size()];
        Arrays.fill(sds, Math.sqrt(Conjugacy.positive(request, SIGMA2)));

        Optional<Prior> prior = prior(request);
        MeanPosterior mean =
                MeanPosterior.of(prior, Moments.mean(observations.values()), sds[0] / Math.sqrt(sds.length));
        Prior posterior = Conjugacy.distribution("normal", mean.mean(), mean.sd());
        return new ConjugateModel(request, MU, new Likelihood(new Normal(), observations, sds), prior, posterior);
    }

    private static Optional<Prior> prior(Request request) {
        Options options = request.options();
        Optional<Prior> stated = Conjugacy.stated(request, MU, "normal", List.of(MU0, TAU20));
        if (stated.isPresent()) {
            return stated;
        }
        if (options.isGiven(MU0) != options.isGiven(TAU20)) {
            throw new InputException("Give both --mu0 and --tau20 for a normal prior, or neither for a flat one.");
        }
        if (!options.isGiven(MU0)) {
            request.priors().record(MU.name(), "flat", false);
            return Optional.empty();
        }
        return Optional.of(Conjugacy.adopt(
                request, MU, "normal", options.get(MU0), Math.sqrt(Conjugacy.positive(request, TAU20))));
    }

    private static final class Normal implements ConjugateModel.Family {
        @Override
        public Var logDensities(Var values, Var sds, Var mean) {
            return LogDensities.normal(values, mean, sds);
        }

        @Override
        public double simulate(RandomGenerator random, double sd, double mean) {
            return random.nextGaussian(mean, sd);
        }
    }
}
