/**
 * Finds the modes of a measurement model, weighs them, and carries chains between those that matter. Start with
 * {@link io.mcmc.models.latent.modes.ModeAwareSampler}.
 */
package io.mcmc.models.latent.modes;
