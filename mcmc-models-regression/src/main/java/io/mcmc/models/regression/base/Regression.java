package io.mcmc.models.regression.base;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Observations;
import io.mcmc.api.OwnCoordinates;
import io.mcmc.api.OwnSampler;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.math.regression.Predictors;

/** A regression whose posterior has a density in unbounded coordinates. */
public class Regression extends SingleIndex implements OwnCoordinates, OwnSampler {
    private final Scheme scheme;

    public Regression(Predictors x, Observations observations, Outcome outcome, Scheme scheme) {
        super(x, observations, outcome, scheme.parameters(), scheme.extras().size(), scheme::effects);
        this.scheme = scheme;
    }

    @Override
    public Coordinates coordinates() {
        return scheme.coordinates();
    }

    @Override
    public Sampler sampler(SamplingContext context) {
        return scheme.sampler(context);
    }
}
