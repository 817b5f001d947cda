package io.mcmc.api;

/** A model with an exact or Gibbs sampler of its own, which is used unless the user names another. */
public interface OwnSampler extends Model {
    /** Does the work that all chains share. Equal contexts must give equal samplers, since resuming repeats the call. */
    Sampler sampler(SamplingContext context);
}
