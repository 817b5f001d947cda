package io.mcmc.models.popdyn.statespace;

/**
 * All that a {@link Walker}'s moves depend on.
 *
 * @param walkScale a typical local step of the unknowns, in posterior sds
 * @param noiseStep the sd of the fresh part of the noise in a move; 1 draws it anew
 */
record Tuning(Guide guide, Jumps jumps, double walkScale, double noiseStep) {}
