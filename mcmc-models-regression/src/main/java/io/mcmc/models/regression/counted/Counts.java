package io.mcmc.models.regression.counted;

import io.mcmc.api.Design;
import io.mcmc.api.Observations;
import io.mcmc.api.Request;
import io.mcmc.api.Workers;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.likelihood.Block;
import io.mcmc.math.likelihood.Likelihood;
import io.mcmc.math.likelihood.Poisson;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.regression.Responses;
import io.mcmc.math.regression.WeakPrior;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Kernels;
import io.mcmc.models.regression.base.Evaluation;
import io.mcmc.models.regression.base.Frame;
import io.mcmc.models.regression.base.Identification;
import io.mcmc.models.regression.base.LeastSquares;
import io.mcmc.sampling.independence.LogWeights;
import java.util.List;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;

/** A response of counts whose log mean is the linear predictor. */
record Counts(Predictors x, double[] y, double[] logFactorials) {
    /** Draws beyond this, which only a wide prior gives, are as good as their mean. */
    private static final double LARGEST_DRAWN = 1e18;

    static Counts read(Design design) {
        double[] y = Responses.counts(design, Responses.single(design));
        return new Counts(Predictors.of(design), y, Poisson.logFactorials(y));
    }

    static double draw(double mean, RandomGenerator random) {
        return mean <= LARGEST_DRAWN ? (double) Variates.poisson(random, mean) : mean;
    }

    /** Reads the coefficients' prior, and refuses it if the posterior would be improper. */
    CoefficientPrior prior(Request request) {
        CoefficientPrior prior = new CoefficientPrior(request, x.names(), () -> WeakPrior.of(x, logRate(), 1));
        if (!request.priorOnly()) {
            new Identification(prior)
                    .level(Identification.Rows.of(x, 1, i -> y[i] > 0))
                    .rising(Identification.Rows.of(x, -1, i -> y[i] == 0))
                    .require("pick out rows whose counts are all 0");
        }
        return prior;
    }

    private double logRate() {
        return Math.log(Kernels.scalar().sum(y, y.length) + 0.5) - LogWeights.total(x.offset());
    }

    /** The log of a count, shifted by a little of what is expected of it. */
    static double roughLog(double count, double logExpected) {
        return Math.log(count + Math.max(1e-100, Math.min(0.5, Math.exp(logExpected))));
    }

    LeastSquares roughFit(Workers workers) {
        double logRate = logRate();
        double[] logs = new double[y.length];
        for (int i = 0; i < y.length; i++) {
            logs[i] = roughLog(y[i], logRate + x.offset()[i]);
        }
        return LeastSquares.of(x, logs, workers);
    }

    /** About the sd of a typical Poisson count's logarithm. */
    double logNoise() {
        return 1 / Math.sqrt(Moments.mean(y) + 0.1);
    }

    List<Block> blocks(Frame frame, Workers workers) {
        return frame.whiten(x.blocks(y, x.filled(1), workers), workers);
    }

    Evaluation evaluation(BiFunction<Kernels, Workers, Likelihood> likelihood, double shareInDoubt) {
        return new Evaluation(likelihood, -Kernels.scalar().sum(logFactorials, y.length), shareInDoubt * y.length);
    }

    /** The rows whose count is above 0. */
    int events() {
        int events = 0;
        for (double count : y) {
            events += count > 0 ? 1 : 0;
        }
        return events;
    }

    Observations observations() {
        return x.observations(y, new double[0], true);
    }
}
