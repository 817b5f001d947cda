package io.mcmc.models.regression.counted;

import io.mcmc.api.Column;
import io.mcmc.api.Design;
import io.mcmc.api.InputException;
import io.mcmc.api.Observations;
import io.mcmc.api.Request;
import io.mcmc.api.Workers;
import io.mcmc.math.likelihood.Block;
import io.mcmc.math.likelihood.FamilyLikelihood;
import io.mcmc.math.likelihood.Poisson;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.regression.Responses;
import io.mcmc.math.simd.Kernels;
import io.mcmc.models.regression.base.Identification;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A binary or binomial response, over the rows that have a trial.
 *
 * @param grouped whether it was given as {@code cbind(successes, failures)}
 */
record Trials(Predictors x, double[] successes, double[] failures, boolean grouped) {
    static Trials read(Design design, Request request) {
        Predictors x = Predictors.of(design);
        List<Column> response = design.response();
        if (response.size() == 1) {
            double[] successes = Responses.binary(
                    design, response.get(0), request, " Counts of trials go in cbind(successes, failures).");
            return new Trials(x, successes, Matrices.plus(x.filled(1), -1, successes), false);
        }
        if (response.size() != 2) {
            throw new InputException(
                    "The left side of --formula must be a binary column, or cbind(successes, failures).");
        }
        double[] successes = Responses.counts(design, response.get(0));
        double[] failures = Responses.counts(design, response.get(1));
        int[] tried = IntStream.range(0, x.rows())
                .filter(i -> successes[i] + failures[i] > 0)
                .toArray();
        if (tried.length == 0) {
            throw new InputException("No row has a trial: " + response.get(0).name() + " and "
                    + response.get(1).name() + " are 0 throughout.");
        }
        if (tried.length == x.rows()) {
            return new Trials(x, successes, failures, true);
        }
        request.note("Rows dropped for having no trials: " + (x.rows() - tried.length) + ".");
        return new Trials(x.select(tried), Block.pick(successes, tried), Block.pick(failures, tried), true);
    }

    Observations observations() {
        return x.observations(successes, grouped ? Matrices.plus(successes, 1, failures) : new double[0], true);
    }

    /** The log of each row's binomial coefficient. */
    double[] logWays() {
        if (!grouped) {
            return new double[successes.length];
        }
        double[] orders = Poisson.logFactorials(Matrices.plus(successes, 1, failures));
        return Matrices.plus(
                Matrices.plus(orders, -1, Poisson.logFactorials(successes)), -1, Poisson.logFactorials(failures));
    }

    /** A rough log odds for each row, times a spread. */
    double[] roughLogOdds(double spread) {
        double[] odds = new double[successes.length];
        for (int i = 0; i < odds.length; i++) {
            odds[i] = spread * (grouped ? Math.log((successes[i] + 0.2) / (failures[i] + 0.2)) : 4 * successes[i] - 2);
        }
        return odds;
    }

    /** Roughly the share of proposals that the Taylor bounds leave to be evaluated. It grows as events get rare. */
    double shareInDoubt() {
        double events = Math.min(
                Kernels.scalar().sum(successes, x.rows()), Kernels.scalar().sum(failures, x.rows()));
        return FamilyLikelihood.shareInDoubt(x.columns().length, events);
    }

    void requireIdentified(CoefficientPrior prior) {
        new Identification(prior)
                .level(Identification.Rows.of(x, 1, i -> successes[i] > 0 && failures[i] > 0))
                .rising(Identification.Rows.of(x, 1, i -> failures[i] == 0))
                .rising(Identification.Rows.of(x, -1, i -> successes[i] == 0))
                .require("pick out rows that are all successes or all failures");
    }

    /** Blocks of these rows' successes and of their failures, with the given columns. */
    List<Block> blocks(Predictors rows, Workers workers) {
        List<Block> blocks = new ArrayList<>(rows.blocks(x.filled(1), successes, workers));
        blocks.addAll(rows.blocks(x.filled(-1), failures, workers));
        return blocks;
    }
}
