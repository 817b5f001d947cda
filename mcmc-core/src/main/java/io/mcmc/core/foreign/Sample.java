package io.mcmc.core.foreign;

import io.mcmc.api.Draws;
import io.mcmc.api.Finding;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Draws read from another program's files.
 *
 * @param statistics each chain's, under the names that our own samplers use; empty if the files have none
 * @param transitions the figures of each draw, if the files have any
 * @param remarks what the user should know of how the files were read
 */
public record Sample(
        String name,
        Draws draws,
        List<Map<String, Double>> statistics,
        Optional<Draws> transitions,
        List<Finding> remarks) {}
