package io.mcmc.models.regression.measured;

import io.mcmc.api.Evidence;
import io.mcmc.api.Model;
import io.mcmc.api.Observations;
import io.mcmc.api.Option;
import io.mcmc.api.OwnEvidence;
import io.mcmc.api.Request;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Support;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.regression.Responses;
import io.mcmc.math.regression.WeakPrior;
import io.mcmc.models.regression.base.Evaluation;
import io.mcmc.models.regression.base.Extra;
import io.mcmc.models.regression.base.Frame;
import io.mcmc.models.regression.base.Identification;
import io.mcmc.models.regression.base.Inference;
import io.mcmc.models.regression.base.LeastSquares;
import io.mcmc.models.regression.base.Outcome;
import io.mcmc.models.regression.base.Regression;
import io.mcmc.models.regression.base.RegressionProvider;
import io.mcmc.models.regression.base.ScalePrior;
import java.util.List;
import java.util.Optional;

/** Linear regression with normal errors. */
public final class LinearProvider extends RegressionProvider {
    public LinearProvider() {
        super("linear", "Linear regression with normal errors", "MCMCregress");
    }

    @Override
    public String help() {
        return """
                y ~ normal(X b + offset, sigma). Under normal or flat priors on the coefficients the
                draws are all but independent, and a draw's cost does not grow with the rows.""";
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/cars.csv --formula 'dist ~ speed'");
    }

    @Override
    protected List<Option<?>> ownOptions() {
        return ScalePrior.OPTIONS;
    }

    @Override
    protected List<PriorHelp> ownPriors() {
        return ScalePrior.HELP;
    }

    @Override
    public Model build(Request request) {
        Predictors x = Predictors.of(design(request));
        double[] y = Responses.single(x.design()).numbers();
        CoefficientPrior prior = new CoefficientPrior(request, x.names(), () -> WeakPrior.ofMeasured(x, y));
        ScalePrior scale = ScalePrior.ofVariance(request, () -> WeakPrior.responseSpread(x, y));
        LeastSquares fit = LeastSquares.of(x, y, request.workers());
        if (!request.priorOnly()) {
            new Identification(prior).level(fit.spanningRows()).require("");
            scale.requireInformation(fit, prior, "rows");
        }
        Frame frame = Frame.of(fit, fit.scale(), prior);
        NormalRows rows = NormalRows.of(fit, frame);
        Extra sigma = new Extra("sigma", scale.density(), fit.scale());
        Inference inference = new Inference(
                frame, prior, List.of(sigma), new Evaluation((kernels, workers) -> rows, 0, 0), request.priorOnly());
        Observations observations = x.observations(y, new double[0], false);
        Outcome outcome = new CensoredNormal(y, Support.REAL);
        return prior.isNormal() && !request.priorOnly()
                ? new Collapsed(x, observations, outcome, inference, new CollapsedLinear(rows, frame, prior, sigma))
                : new Regression(x, observations, outcome, inference);
    }

    private static final class Collapsed extends Regression implements OwnEvidence {
        private final CollapsedLinear collapsed;

        Collapsed(
                Predictors x,
                Observations observations,
                Outcome outcome,
                Inference inference,
                CollapsedLinear collapsed) {
            super(x, observations, outcome, inference);
            this.collapsed = collapsed;
        }

        @Override
        public Sampler sampler(SamplingContext context) {
            return collapsed;
        }

        @Override
        public Evidence evidence(SamplingContext context) {
            return new Evidence(collapsed.logEvidence(), 0, "quadrature");
        }
    }
}
