package io.mcmc.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Draws;
import io.mcmc.api.Kernel;
import io.mcmc.api.Model;
import io.mcmc.api.Quantity;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Workers;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Runs a sampler's chains, and judges averages by their Monte Carlo error. */
record Chains(List<Quantity> quantities, double[][][] draws, List<Kernel> kernels) {
    private static final int BATCHES_PER_CHAIN = 10;

    static SamplingContext context(long seed) {
        return new SamplingContext(RandomStream.of(seed, 0), Workers.SERIAL, 4000);
    }

    static Chains run(Model model, Sampler sampler, int length) {
        double[][][] draws = new double[4][length][model.parameters().size()];
        List<Kernel> kernels = new ArrayList<>();
        for (double[][] chain : draws) {
            Kernel kernel = sampler.newKernel(RandomStream.of(7, kernels.size() + 1));
            kernel.warmUp(OptionalInt.empty());
            Arrays.stream(chain).forEach(kernel::next);
            kernels.add(kernel);
        }
        return new Chains(model.parameters(), draws, kernels);
    }

    List<String> faults() {
        return kernels.stream().flatMap(kernel -> kernel.fault().stream()).toList();
    }

    /** Asserts a mean to within 4.5 standard errors, which must themselves be below the given size. */
    void assertMean(ToDoubleFunction<double[]> function, double expected, double largestError) {
        int length = draws[0].length / BATCHES_PER_CHAIN;
        double[] batches = IntStream.range(0, draws.length * BATCHES_PER_CHAIN)
                .mapToDouble(batch -> Arrays.stream(draws[batch / BATCHES_PER_CHAIN])
                        .skip((long) length * (batch % BATCHES_PER_CHAIN))
                        .limit(length)
                        .mapToDouble(function)
                        .average()
                        .orElseThrow())
                .toArray();
        double error = Math.sqrt(Moments.variance(batches) / batches.length);
        assertThat(error).isLessThan(largestError);
        assertThat(Moments.mean(batches)).isCloseTo(expected, within(4.5 * error));
    }

    Draws asDraws() {
        double[][][] values = new double[quantities.size()][draws.length][];
        for (int chain = 0; chain < draws.length; chain++) {
            double[][] columns = Matrices.transpose(draws[chain]);
            for (int quantity = 0; quantity < values.length; quantity++) {
                values[quantity][chain] = columns[quantity];
            }
        }
        return Draws.of(quantities, values);
    }
}
