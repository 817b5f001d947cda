package io.mcmc.models.popdyn.statespace;

import io.mcmc.api.Prior;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Fixes the map from noise to paths. Any guide gives the same posterior; a good one gives nearly equal weights.
 *
 * @param passes how often the linearisation is moved to the most likely path for the unknowns at hand
 */
record Guide(
        StateSpace space,
        Parametrisation parametrisation,
        StateSpace.Anchor anchor,
        List<OffsetPrior> offsetPriors,
        int passes) {

    static Guide about(StateSpace space, Parametrisation parametrisation, StateSpace.Anchor anchor, int passes) {
        List<OffsetPrior> priors = new ArrayList<>();
        for (Optional<Prior> prior : space.offsetPriors()) {
            priors.add(OffsetPrior.about(prior, anchor.offsets()[priors.size()]));
        }
        return new Guide(
                space, parametrisation, anchor, priors, space.form() == StateSpace.Form.NONLINEAR ? passes : 0);
    }

    Guide about(StateSpace.Anchor other, int count) {
        return about(space, parametrisation, other, count);
    }

    Guide withPasses(int count) {
        return about(anchor, count);
    }

    /**
     * Whether the noise that raises all offsets together counts as a coordinate, with a proposal of its own. Two levels of
     * biomass can yield the same catch, which gives that direction a shoulder that no normal guide covers.
     */
    boolean hasLevel() {
        return space.form() == StateSpace.Form.NONLINEAR && !offsetPriors.isEmpty();
    }

    int dimension() {
        return space.unknowns().size() + (hasLevel() ? 1 : 0);
    }

    int noises() {
        return switch (space.form()) {
            case CONCENTRATED -> 0;
            case DETERMINISTIC -> offsetPriors.size();
            case LINEAR, NONLINEAR -> offsetPriors.size() - (hasLevel() ? 1 : 0) + anchor.path().length;
        };
    }

    Particle newParticle() {
        return new Particle(dimension(), space.unknowns().size(), noises(), anchor.path().length, offsetPriors.size());
    }

    /** The particle of a given state; not feasible if this guide cannot reach it. */
    Particle particleAt(double[] values, double[] path, double[] offsets) {
        Particle particle = newParticle();
        parametrisation.toPoint(values, particle.point);
        System.arraycopy(path, 0, particle.path, 0, path.length);
        System.arraycopy(offsets, 0, particle.offsets, 0, offsets.length);
        new GuidedPath(this).recover(particle);
        return particle;
    }

    /** As {@link #particleAt}, from the model's parameters. */
    Particle particleOf(double[] parameters) {
        Particle state = newParticle();
        space.read(parameters, state.path, state.offsets);
        return particleAt(parameters, state.path, state.offsets);
    }
}
