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
    private final Survey survey;

    /** Does the preparation, and refuses priors under which it finds no feasible path. */
    public static Sampler of(StateSpace space, SamplingContext context) {
        return new GuidedSampler(space, context, false);
    }

    private GuidedSampler(StateSpace space, SamplingContext context, boolean thorough) {
        this.space = space;
        this.context = context;
        this.thorough = thorough;
        survey = Survey.of(space, context, thorough);
    }

    @Override
    public String name() {
        return thorough ? "guided-thorough" : "guided";
    }

    @Override
    public Kernel newKernel(RandomGenerator random) {
        Partition partition = survey.partition();
        double acceptance = 0;
        double renewal = 0;
        boolean local = thorough;
        for (int k = 0; k < partition.size(); k++) {
            Basin basin = partition.basins().get(k);
            double step = basin.tuning().noiseStep();
            acceptance += partition.shares()[k] * basin.acceptance();
            renewal += partition.shares()[k] * basin.acceptance() * step * step;
            local |= step < 1;
        }
        int jumps = (int) Math.min(MOST_JUMPS, Math.ceil(2.5 / renewal));
        return new GuidedKernel(survey, jumps, local || acceptance < GOOD_ACCEPTANCE, random);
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
