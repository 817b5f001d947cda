package io.mcmc.models.basic.conjugate;

import io.mcmc.api.InputException;
import io.mcmc.api.Model;
import io.mcmc.api.Observations;
import io.mcmc.api.Option;
import io.mcmc.api.Prior;
import io.mcmc.api.Quantity;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.expression.Expression.Literal;
import io.mcmc.math.regression.Alias;
import io.mcmc.math.regression.Aliased;
import io.mcmc.models.basic.conjugate.ConjugateModel.Likelihood;
import io.mcmc.models.basic.input.CompleteRows;
import io.mcmc.models.basic.input.Variable;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** One probability of success, shared by all rows, under a beta prior. */
public final class BetaBinomial implements Aliased {
    private static final Quantity PI = Quantity.within("pi", Support.UNIT);
    private static final Option<String> Y = Variable.option("y", "The successes, or a column of two levels.");
    private static final Option<String> N =
            Variable.option("n", "The trials; one number serves all rows.").withDefault("1");
    private static final Option<Double> ALPHA =
            Option.number("alpha", "The beta prior's successes.").withDefault("1");
    private static final Option<Double> BETA =
            Option.number("beta", "The beta prior's failures.").withDefault("1");

    private static final Alias ALIAS = Alias.of("MCbinomialbeta");

    @Override
    public String name() {
        return "beta-binomial";
    }

    @Override
    public List<Alias> replaces() {
        return List.of(ALIAS);
    }

    @Override
    public String description() {
        return "A proportion, from successes in trials";
    }

    @Override
    public String help() {
        return "y ~ Binomial(n, pi), with pi ~ Beta(alpha, beta). All rows share pi.";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Y, N, ALPHA, BETA);
    }

    @Override
    public List<PriorHelp> priors() {
        return List.of(new PriorHelp("pi", "beta(--alpha, --beta); only that family"));
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--y 3 --n 12");
    }

    @Override
    public Model build(Request request) {
        Variable y = Variable.numbersOrLevels(request, Y).requireCounts();
        Variable n = y.companion(request, N).requireCounts();
        if (!y.levels().isEmpty()) {
            noteSuccess(request, y);
        }
        for (int row = 0; row < y.values().length; row++) {
            if (y.values()[row] > n.values()[row]) {
                throw y.refusal(row, "its trials (--n) are only " + Literal.format(n.values()[row]));
            }
        }
        CompleteRows rows = new CompleteRows(List.of(y.values(), n.values()), request);
        double[] trials = rows.of(n.values());
        Observations observations = new Observations(y.name(), rows.of(y.values()), trials, rows.indices(), true);
        if (ALIAS.isNamedBy(request) && trials.length > 1) {
            request.note("The rows are pooled into one posterior; MCMCpack recycles them over its draws.");
        }

        Prior prior = Conjugacy.stated(request, PI, "beta", List.of(ALPHA, BETA))
                .orElseGet(() -> Conjugacy.adopt(
                        request, PI, "beta", Conjugacy.positive(request, ALPHA), Conjugacy.positive(request, BETA)));
        double successes = Conjugacy.sum(observations.values());
        double failures = Conjugacy.sum(trials) - successes;
        Prior posterior = Conjugacy.distribution(
                "beta", prior.arguments().get(0) + successes, prior.arguments().get(1) + failures);
        return new ConjugateModel(
                request, PI, new Likelihood(new Binomial(), observations, trials), Optional.of(prior), posterior);
    }

    private static void noteSuccess(Request request, Variable y) {
        if (y.levels().size() != 2 || request.options().isGiven(N)) {
            throw new InputException("The column '" + y.name() + "' is text, so it needs exactly two levels and no --n;"
                    + " it has " + y.levels().size() + ". Code it as counts of successes.");
        }
        request.note("Success is " + y.name() + " = " + y.levels().get(1) + ".");
    }

    private static final class Binomial implements ConjugateModel.Family {
        @Override
        public Var logDensities(Var successes, Var trials, Var probability) {
            return LogDensities.binomial(successes, trials, probability);
        }

        @Override
        public double simulate(RandomGenerator random, double trials, double probability) {
            return (double) Variates.binomial(random, (long) trials, probability);
        }
    }
}
