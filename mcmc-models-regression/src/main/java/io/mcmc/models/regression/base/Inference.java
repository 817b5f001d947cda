package io.mcmc.models.regression.base;

import io.mcmc.api.Coordinates;
import io.mcmc.api.InputException;
import io.mcmc.api.Quantity;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Workers;
import io.mcmc.math.likelihood.Likelihood;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.ExactSampler;
import io.mcmc.sampling.Samplers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;

/** A regression's parameters, priors and likelihood, and the way from them to draws. */
public record Inference(
        Frame frame, CoefficientPrior prior, List<Extra> extras, Evaluation evaluation, boolean priorOnly)
        implements Scheme {
    /** An exponential costs about as much as this many columns. */
    private static final int ROW_COST = 12;

    private static final int USUAL_DRAWS = 5000;

    public Inference {
        if (priorOnly
                && !(prior.isProper()
                        && extras.stream()
                                .allMatch(extra -> extra.prior().sampler().isPresent()))) {
            throw new InputException(
                    "--prior-only needs proper priors, and the defaults are flat. Add --prior weak, or state them.");
        }
    }

    @Override
    public List<Quantity> parameters() {
        List<Quantity> parameters = new ArrayList<>();
        for (int j = 0; j < prior.size(); j++) {
            parameters.add(Quantity.within(prior.names().get(j), prior.support(j)));
        }
        for (Extra extra : extras) {
            parameters.add(extra.quantity());
        }
        return parameters;
    }

    /**
     * A log-concave prior and likelihood leave one mode. A scale can add a second, in which it swells to excuse a
     * conflict between prior and data, so with extras there must be no such conflict. That is a screen and no proof:
     * unless {@link #isProvedUnimodal}, the posterior also searches before it declares a single mode.
     */
    public boolean hasSingleMode() {
        for (Extra extra : extras) {
            if (frame.conflict() > 10 + 2 * (prior.size() - prior.flatCount())
                    || extra.prior().conflictsWith(extra.guess())) {
                return false;
            }
        }
        return prior.isLogConcave();
    }

    /**
     * Cutpoints under flat priors keep a posterior log-concave. With flat coefficients and the default prior on sigma it
     * is log-concave in β/sigma and 1/sigma.
     */
    boolean isProvedUnimodal() {
        return prior.isLogConcave()
                && extras.stream().allMatch(extra -> extra.prior().sampler().isEmpty())
                && (!hasScale() || prior.flatCount() == prior.size());
    }

    boolean hasScale() {
        return extras.stream().anyMatch(extra -> extra.role() == Extra.Role.SCALE);
    }

    @Override
    public Coordinates coordinates() {
        return coordinates(USUAL_DRAWS, Workers.SERIAL);
    }

    private Coordinates coordinates(int effectiveDraws, Workers workers) {
        if (priorOnly) {
            return posterior(new Uninformative(), 0);
        }
        double evaluations = 2000 + 1.5 * effectiveDraws;
        Kernels kernels = Kernels.forWork(evaluations * evaluation.passRows() * (prior.size() + ROW_COST));
        Likelihood likelihood = evaluation.maker().apply(kernels, workers);
        BitSet loose =
                prior.isLogConcave() ? new BitSet() : new LooseCoefficients(likelihood, frame, extras).find(workers);
        return Posterior.of(this, likelihood, 0, loose);
    }

    /** These priors with a likelihood that may have free coordinates after the extras. The result has a {@link Gradient}. */
    public Coordinates posterior(Likelihood likelihood, int free) {
        return Posterior.of(this, likelihood, free, new BitSet());
    }

    @Override
    public Sampler sampler(SamplingContext context) {
        return priorOnly
                ? new ExactSampler(this::samplePrior)
                : Samplers.automatic(coordinates(context.effectiveDraws(), context.workers()), context);
    }

    /** Writes a draw from the priors to the start of an array. */
    public void samplePrior(RandomGenerator random, double[] draw) {
        prior.sample(random, draw);
        for (int e = 0; e < extras.size(); e++) {
            draw[prior.size() + e] =
                    extras.get(e).prior().sampler().orElseThrow().applyAsDouble(random);
        }
        Extra.accumulate(extras, prior.size(), draw);
    }

    private static final class Uninformative implements Likelihood {
        @Override
        public void logDensities(double[][] points, int count, double[] logDensities) {
            Arrays.fill(logDensities, 0, count, 0);
        }

        @Override
        public double logDensity(double[] point, double[] gradient) {
            Arrays.fill(gradient, 0);
            return 0;
        }
    }
}
