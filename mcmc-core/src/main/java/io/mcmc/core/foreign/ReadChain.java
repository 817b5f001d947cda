package io.mcmc.core.foreign;

import java.nio.file.Path;
import java.util.Map;

/**
 * One chain as a file holds it.
 *
 * @param columns each quantity's values, in the file's order
 * @param samplerColumns those that describe the sampler, under Stan's names
 */
record ReadChain(
        Path file,
        Map<String, double[]> columns,
        Map<String, Double> statistics,
        Map<String, double[]> samplerColumns) {}
