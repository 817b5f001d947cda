package io.mcmc.api;

/** A model that can work out its marginal likelihood better than bridge sampling would. */
public interface OwnEvidence extends Model {
    /** Called only if every prior in force is proper. */
    Evidence evidence(SamplingContext context);
}
