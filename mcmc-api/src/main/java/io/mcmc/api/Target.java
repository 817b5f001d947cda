package io.mcmc.api;

/**
 * The simplest model: parameters, and the log of prior times likelihood as a function of their values. It is asked
 * only about values inside each parameter's support. The core adds transforms, Jacobians, starting points and tuning.
 */
public interface Target extends Model, Density {}
