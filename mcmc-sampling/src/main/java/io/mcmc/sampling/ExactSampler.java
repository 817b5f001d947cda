package io.mcmc.sampling;

import io.mcmc.api.Kernel;
import io.mcmc.api.Sampler;
import java.io.DataInput;
import java.io.DataOutput;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;

/**
 * Independent draws straight from a posterior, which need no warm-up and leave no state.
 *
 * @param drawer writes one draw of the parameters; all chains call it, each with its own generator
 */
public record ExactSampler(BiConsumer<RandomGenerator, double[]> drawer) implements Sampler {
    @Override
    public String name() {
        return "exact";
    }

    @Override
    public boolean isExact() {
        return true;
    }

    @Override
    public Kernel newKernel(RandomGenerator random) {
        return new Kernel() {
            @Override
            public void warmUp(OptionalInt iterations) {}

            @Override
            public void next(double[] draw) {
                drawer.accept(random, draw);
            }

            @Override
            public void save(DataOutput out) {}

            @Override
            public void restore(DataInput in) {}
        };
    }
}
