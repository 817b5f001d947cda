package io.mcmc.api;

/** A model that says which responses it was fitted to, so that a comparison of unlike runs can be refused. */
public interface Observed extends Model {
    Observations observations();
}
