package io.mcmc.api;

import java.util.random.RandomGenerator;

/**
 * What a sampler is prepared with.
 *
 * @param random a stream for the preparation alone
 * @param effectiveDraws roughly how many effective draws are wanted, to weigh preparation against sampling
 */
public record SamplingContext(RandomGenerator random, Workers workers, int effectiveDraws) {}
