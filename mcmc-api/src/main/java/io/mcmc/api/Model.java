package io.mcmc.api;

import java.util.List;

/**
 * A posterior distribution. To be sampled it must also be a {@link Target}, have {@link OwnCoordinates} or have its
 * {@link OwnSampler}. Whatever else it can do, it declares by implementing further small interfaces, such as
 * {@link Derived}. All chains share one instance, so its methods must be safe to call from several threads at once.
 */
public interface Model {
    /** What a sampler draws, in the order of every array of parameter values. */
    List<Quantity> parameters();
}
