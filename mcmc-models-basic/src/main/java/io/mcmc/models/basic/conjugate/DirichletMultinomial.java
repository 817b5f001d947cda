package io.mcmc.models.basic.conjugate;

import io.mcmc.api.Evidence;
import io.mcmc.api.InputException;
import io.mcmc.api.Model;
import io.mcmc.api.Observations;
import io.mcmc.api.Observed;
import io.mcmc.api.Option;
import io.mcmc.api.OwnEvidence;
import io.mcmc.api.OwnSampler;
import io.mcmc.api.Quantity;
import io.mcmc.api.Request;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.Unary;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.distribution.Dirichlet;
import io.mcmc.math.expression.Expression.Literal;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.regression.Alias;
import io.mcmc.math.regression.Aliased;
import io.mcmc.math.regression.Difference;
import io.mcmc.models.basic.input.CompleteRows;
import io.mcmc.models.basic.input.Variable;
import io.mcmc.sampling.ExactSampler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** The shares of some categories, under a Dirichlet prior. */
public final class DirichletMultinomial implements Aliased {
    private static final Option<String> Y =
            Variable.option("y", "The count of each category, or a column of text with one observation in each row.");
    private static final Option<double[]> ALPHA0 = Option.numbers(
                    "alpha0", "The prior's concentrations, in the categories' order; one number serves all.")
            .withDefault("1");

    private static final Alias ALIAS =
            Alias.of("MCmultinomdirichlet", Difference.required("pi", "uniform", "--alpha0"));

    @Override
    public String name() {
        return "dirichlet-multinomial";
    }

    @Override
    public List<Alias> replaces() {
        return List.of(ALIAS);
    }

    @Override
    public String description() {
        return "The shares of several categories, from their counts";
    }

    @Override
    public String help() {
        return "y ~ Multinomial(sum(y), pi), with pi ~ Dirichlet(alpha0).";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Y, ALPHA0);
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--y 41,35,9");
    }

    @Override
    public Model build(Request request) {
        ALIAS.report(request);
        Variable y = Variable.numbersOrLevels(request, Y).requireCounts();
        CompleteRows rows = new CompleteRows(List.of(y.values()), request);
        Observations observations =
                new Observations(y.name(), rows.of(y.values()), new double[0], rows.indices(), true);
        List<String> labels = new ArrayList<>(y.levels());
        double[] counts = new double[labels.size()];
        double logCoefficient = 0;
        if (labels.isEmpty()) {
            counts = observations.values();
            logCoefficient = logMultinomialCoefficient(counts);
            for (int row : rows.indices()) {
                labels.add(Integer.toString(row + 1));
            }
        } else {
            for (double code : observations.values()) {
                counts[(int) code]++;
            }
        }
        if (counts.length < 2) {
            throw new InputException("--y gives only one category. Give the counts of at least two.");
        }

        double[] prior = concentrations(request, counts.length);
        double[] updated = request.priorOnly() ? prior : Matrices.plus(prior, 1, counts);
        Dirichlet posterior = new Dirichlet(updated);
        double logEvidence = logCoefficient + posterior.logNormaliser() - new Dirichlet(prior).logNormaliser();
        List<Quantity> shares = new ArrayList<>();
        for (String label : labels) {
            shares.add(Quantity.within("pi[" + label + "]", Support.UNIT));
        }
        return new Shares(List.copyOf(shares), observations, posterior, request.priorOnly() ? 0 : logEvidence);
    }

    private static double logMultinomialCoefficient(double[] counts) {
        Var y = Var.of(counts);
        Var logFactorials = y.plus(1).apply(Unary.LOG_GAMMA).sum();
        return y.sum().plus(1).apply(Unary.LOG_GAMMA).minus(logFactorials).values()[0];
    }

    private static double[] concentrations(Request request, int categories) {
        double[] given = request.options().get(ALPHA0);
        if (given.length != 1 && given.length != categories) {
            throw new InputException("--alpha0 has " + given.length + " values, but there are " + categories
                    + " categories. Give as many, or one for all.");
        }
        StringJoiner description = new StringJoiner(",", "dirichlet(", ")");
        for (double concentration : given) {
            description.add(Literal.format(Conjugacy.requirePositive(ALPHA0.name(), concentration)));
        }
        request.priors().record("pi", description.toString(), true);
        double[] all = new double[categories];
        Arrays.setAll(all, k -> given[k % given.length]);
        return all;
    }

    private record Shares(List<Quantity> parameters, Observations observations, Dirichlet posterior, double logEvidence)
            implements OwnSampler, OwnEvidence, Observed {
        @Override
        public Sampler sampler(SamplingContext context) {
            return new ExactSampler(posterior::sample);
        }

        @Override
        public Evidence evidence(SamplingContext context) {
            return new Evidence(logEvidence, 0, "exact");
        }
    }
}
