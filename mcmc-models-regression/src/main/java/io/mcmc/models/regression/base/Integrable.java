package io.mcmc.models.regression.base;

import io.mcmc.api.Evidence;
import io.mcmc.api.Observations;
import io.mcmc.api.OwnEvidence;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.math.regression.Predictors;

/** A regression whose coefficients integrate out, which gives it a faster sampler and a sharper marginal likelihood. */
public final class Integrable extends Regression implements OwnEvidence {
    private final Collapsed collapsed;

    /** The posterior of the few parameters that remain, and the draw of the others given them. */
    public interface Collapsed {
        Sampler sampler(SamplingContext context);

        Evidence evidence(SamplingContext context);
    }

    public Integrable(Predictors x, Observations observations, Outcome outcome, Scheme scheme, Collapsed collapsed) {
        super(x, observations, outcome, scheme);
        this.collapsed = collapsed;
    }

    @Override
    public Sampler sampler(SamplingContext context) {
        return collapsed.sampler(context);
    }

    @Override
    public Evidence evidence(SamplingContext context) {
        return collapsed.evidence(context);
    }
}
