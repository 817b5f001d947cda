package io.mcmc.models.latent.sampler;

import io.mcmc.models.latent.trait.Output;
import io.mcmc.models.latent.trait.Symmetry;
import io.mcmc.models.latent.trait.Traits;
import java.util.List;
import java.util.random.RandomGenerator;

/** Exact moves that explore a mode and its mirror images, but seldom leave it for another. */
public interface LocalSampler {
    /**
     * The fastest sampler for a posterior.
     *
     * @param aligned the symmetries that are removed from the draws afterwards
     */
    static LocalSampler choose(Traits traits, List<Output> outputs, Symmetry aligned) {
        return CollapsedSampler.suits(traits)
                ? new CollapsedSampler(traits, outputs, aligned)
                : new TraitSampler(traits, outputs, aligned);
    }

    String name();

    /** A guess at the effective draws per draw. */
    double efficiency();

    Walker newWalker(RandomGenerator random);
}
