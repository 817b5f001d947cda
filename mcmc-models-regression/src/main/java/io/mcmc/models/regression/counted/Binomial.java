package io.mcmc.models.regression.counted;

import io.mcmc.api.Column;
import io.mcmc.api.Design;
import io.mcmc.api.InputException;
import io.mcmc.api.Model;
import io.mcmc.api.Request;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.likelihood.FamilyLikelihood;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.regression.Settings;
import io.mcmc.math.regression.WeakPrior;
import io.mcmc.math.simd.Kernels;
import io.mcmc.models.regression.base.Evaluation;
import io.mcmc.models.regression.base.Frame;
import io.mcmc.models.regression.base.Inference;
import io.mcmc.models.regression.base.LeastSquares;
import io.mcmc.models.regression.base.Outcome;
import io.mcmc.models.regression.base.Regression;
import io.mcmc.models.regression.multilevel.FamilyRows;
import io.mcmc.models.regression.multilevel.GroupPriors;
import io.mcmc.models.regression.multilevel.Grouped;
import io.mcmc.models.regression.multilevel.Term;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;

/** Successes in a number of trials. */
record Binomial(Trials data, double[] logWays, Link link) implements Outcome {
    static Model regression(Request request, Design design, Link link) {
        Trials data = Trials.read(design, request);
        Predictors x = data.x();
        CoefficientPrior prior = new CoefficientPrior(request, x.names(), () -> WeakPrior.of(x, 0, link.spread));
        if (!request.priorOnly()) {
            data.requireIdentified(prior);
        }
        Frame frame =
                Frame.of(LeastSquares.of(x, data.roughLogOdds(link.spread), request.workers()), 2 * link.spread, prior);
        Binomial outcome = new Binomial(data, data.logWays(), link);
        Evaluation evaluation = new Evaluation(
                (kernels, workers) -> new FamilyLikelihood(
                        frame.whiten(data.blocks(x, workers), workers), () -> link.family(kernels), kernels, workers),
                Kernels.scalar().sum(outcome.logWays, x.rows()),
                x.rows() * data.shareInDoubt());
        Inference inference = new Inference(frame, prior, List.of(), evaluation, request.priorOnly());
        List<Term> terms = link == Link.LOGIT ? GroupPriors.read(request, x, () -> 1, false) : List.of();
        if (!data.grouped() && terms.stream().anyMatch(term -> term.source().perRow())) {
            request.warn(
                    "With one trial a row, only the prior informs (1 | obs), and it scales the coefficients. Leave the term out unless you mean that.");
        }
        FamilyRows.Response response = new FamilyRows.Response(link::family, data::blocks, (y, pooled) -> pooled);
        return new Regression(
                x,
                data.observations(),
                outcome,
                terms.isEmpty() ? inference : FamilyRows.scheme(new Grouped(x, terms, inference), response));
    }

    @Override
    public double logLikelihood(int row, double eta, double[] extras) {
        double successes = data.successes()[row];
        double failures = data.failures()[row];
        return logWays[row]
                + (successes > 0 ? successes * link.logProbability(eta) : 0)
                + (failures > 0 ? failures * link.logProbability(-eta) : 0);
    }

    @Override
    public double mean(double eta, double[] extras, double trials, int category) {
        return trials * Math.exp(link.logProbability(eta));
    }

    @Override
    public double meanOver(double eta, double variance, double[] extras, double trials, int category) {
        return trials * link.meanProbability(eta, variance);
    }

    @Override
    public double simulate(double eta, double[] extras, double trials, RandomGenerator random) {
        return (double) Variates.binomial(random, (long) trials, Math.exp(link.logProbability(eta)));
    }

    @Override
    public IntToDoubleFunction trials(Design newRows, Consumer<String> notes) {
        List<Column> response = newRows.response();
        if (!data.grouped()) {
            return row -> 1;
        }
        double[] trials = new double[newRows.rows()];
        Arrays.fill(trials, Double.NaN);
        if (!response.isEmpty()) {
            double[] successes = response.get(0).numbers();
            double[] failures = response.get(1).numbers();
            Arrays.setAll(trials, row -> successes[row] + failures[row]);
        }
        for (int row = 0; row < trials.length; row++) {
            if (trials[row] < 0 || trials[row] > Math.floor(trials[row])) {
                throw new InputException(newRows.locate(row) + ": the number of trials is "
                        + Settings.format(trials[row]) + ". It must be a whole number, 0 or more.");
            }
        }
        long unknown = Arrays.stream(trials).filter(Double::isNaN).count();
        if (unknown > 0) {
            notes.accept("The number of trials is not given in " + unknown + " of the " + trials.length
                    + " rows, which are taken as one trial each.");
        }
        return row -> Double.isNaN(trials[row]) ? 1 : trials[row];
    }
}
