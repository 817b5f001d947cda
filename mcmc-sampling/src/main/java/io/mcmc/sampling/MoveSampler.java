package io.mcmc.sampling;

import io.mcmc.api.Kernel;
import io.mcmc.api.Sampler;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.move.Move;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * A sampler whose chains each repeat one move.
 *
 * @param moves makes a chain's move from a guess at the posterior's shape
 * @param next prepares the fallback, if there is one
 */
record MoveSampler(
        String name,
        double efficiency,
        Landscape landscape,
        BiFunction<Ellipse, RandomGenerator, Move> moves,
        Supplier<Optional<Sampler>> next)
        implements Sampler {
    @Override
    public Kernel newKernel(RandomGenerator random) {
        return new MoveKernel(landscape, moves, random);
    }

    @Override
    public Optional<Sampler> fallback() {
        return next.get();
    }
}
