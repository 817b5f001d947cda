package io.mcmc.api;

/** A model with tables or findings of its own, beyond the summary of each quantity. */
public interface Reporting extends Model {
    /** Called whenever sampling ends, with the draws of the parameters and then of any derived quantities. */
    Result report(Draws draws, SamplingContext context);
}
