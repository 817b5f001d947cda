package io.mcmc.models.popdyn.statespace;

import io.mcmc.api.Kernel;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * Samples a state-space model by proposing the unknowns and a whole guided path together, with local moves between. A
 * step costs far less than storing and judging a draw, so each draw takes enough of them to be nearly independent.
 */
public final class GuidedSampler implements Sampler {
    private static final int MOST_JUMPS = 16;

    /** Below this, jumps need the help of frequent local moves. */
    private static final double GOOD_ACCEPTANCE = 0.4;

    private final StateSpace space;
    private final SamplingContext context;
    private final boolean thorough;
    private final Preparation.Outcome prepared;

    /** Does the preparation, and refuses priors under which it finds no feasible path. */
    public static Sampler of(StateSpace space, SamplingContext context) {
        return new GuidedSampler(space, context, false);
    }

    private GuidedSampler(StateSpace space, SamplingContext context, boolean thorough) {
        this.space = space;
        this.context = context;
        this.thorough = thorough;
        prepared = Preparation.of(space, context, thorough);
    }

    @Override
    public String name() {
        return thorough ? "guided-thorough" : "guided";
    }

    @Override
    public Kernel newKernel(RandomGenerator random) {
        double step = prepared.tuning().noiseStep();
        boolean local = thorough || step < 1 || prepared.acceptance() < GOOD_ACCEPTANCE;
        int jumps = (int) Math.min(MOST_JUMPS, Math.ceil(2.5 / (prepared.acceptance() * step * step)));
        return new GuidedKernel(prepared, jumps, local, random);
    }

    @Override
    public double efficiency() {
        return 0.9;
    }

    @Override
    public Optional<Sampler> fallback() {
        return thorough ? Optional.empty() : Optional.of(new GuidedSampler(space, context, true));
    }
}
