package io.mcmc.sampling;

import io.mcmc.api.Kernel;
import io.mcmc.api.Sampler;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * A sampler that is nothing but its kernels, and has no fallback.
 *
 * @param kernels makes one chain's kernel from its stream
 */
public record KernelSampler(String name, double efficiency, Function<RandomGenerator, Kernel> kernels)
        implements Sampler {

    @Override
    public Kernel newKernel(RandomGenerator random) {
        return kernels.apply(random);
    }
}
