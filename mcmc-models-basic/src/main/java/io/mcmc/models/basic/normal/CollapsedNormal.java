package io.mcmc.models.basic.normal;

import io.mcmc.api.Evidence;
import io.mcmc.api.OwnEvidence;
import io.mcmc.api.OwnSampler;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Support;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.distribution.Variates;
import io.mcmc.models.basic.conjugate.MeanPosterior;
import io.mcmc.sampling.Bounds;
import io.mcmc.sampling.ExactSampler;
import io.mcmc.sampling.GridDensity;
import io.mcmc.sampling.KernelSampler;
import java.util.random.RandomGenerator;

/**
 * The normal model under a flat or normal prior on the mean, which integrates out. The spread is drawn from its own
 * one-dimensional posterior, so both the modes that a conflict between prior and data can make get their due.
 */
final class CollapsedNormal extends NormalTarget implements OwnSampler, OwnEvidence {
    private final Support support;

    CollapsedNormal(NormalSample sample, NormalPriors priors) {
        super(sample, priors);
        support = priors.spreadSupport();
    }

    @Override
    public Sampler sampler(SamplingContext context) {
        if (priors.onMean().isEmpty() && priors.onSpread().isEmpty()) {
            return new ExactSampler((random, draw) -> {
                double gamma = Variates.gamma(random, (sample.count() - 1) / 2.0);
                complete(Math.sqrt(sample.squares() / 2 / gamma), random, draw);
            });
        }
        GridDensity grid = grid();
        return new KernelSampler(
                "collapsed",
                1,
                random -> grid.newKernel(
                        random, 1, (draw, coordinate) -> complete(Bounds.value(support, coordinate), random, draw)));
    }

    @Override
    public Evidence evidence(SamplingContext context) {
        return new Evidence(grid().logIntegral(), 0, "quadrature");
    }

    private GridDensity grid() {
        double guess = start()[1];
        double centre = support.contains(guess) ? Bounds.coordinate(support, guess) : 0;
        return new GridDensity(this::logMarginal, centre, priors.spread().label());
    }

    /** The joint density over the mean's conditional one, both at its conditional mode. */
    private double logMarginal(double coordinate) {
        double spread = Bounds.value(support, coordinate);
        MeanPosterior mean = meanGiven(spread);
        return logDensity(new double[] {mean.mean(), spread})
                + Math.log(mean.sd())
                + StandardNormal.LOG_NORMALISER
                + Bounds.logJacobian(support, coordinate);
    }

    private MeanPosterior meanGiven(double spread) {
        double standardError = priors.spread().toSigma(spread) / Math.sqrt(sample.count());
        return MeanPosterior.of(priors.onMean(), sample.mean(), standardError);
    }

    private void complete(double spread, RandomGenerator random, double[] draw) {
        MeanPosterior mean = meanGiven(spread);
        draw[0] = random.nextGaussian(mean.mean(), mean.sd());
        draw[1] = spread;
    }
}
