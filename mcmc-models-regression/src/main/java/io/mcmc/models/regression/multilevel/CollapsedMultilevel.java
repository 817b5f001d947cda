package io.mcmc.models.regression.multilevel;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Draws;
import io.mcmc.api.Evidence;
import io.mcmc.api.Kernel;
import io.mcmc.api.OwnCoordinates;
import io.mcmc.api.Quantity;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.SingleMode;
import io.mcmc.api.Workers;
import io.mcmc.math.random.RandomStream;
import io.mcmc.models.regression.base.Integrable;
import io.mcmc.sampling.MarginalLikelihood;
import io.mcmc.sampling.Samplers;
import io.mcmc.sampling.geometry.Mode;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Samples a linear model's few variance parameters, and draws its coefficients and effects exactly given each. */
record CollapsedMultilevel(VariancePosterior variances) implements Integrable.Collapsed {
    private static final int CHAINS = 4;
    private static final int DRAWS_FOR_EVIDENCE = 1500;

    private Surveyed surveyed(Workers workers) {
        boolean single = variances.model.pooled().hasSingleMode()
                && Mode.near(variances, new double[variances.dimension()], workers)
                        .filter(mode -> Approximation.isAlone(variances, mode, variances.model, 1, workers))
                        .isPresent();
        return new Surveyed(variances, single);
    }

    @Override
    public Sampler sampler(SamplingContext context) {
        return new Completed(Samplers.automatic(surveyed(context.workers()), context), variances);
    }

    @Override
    public Evidence evidence(SamplingContext context) {
        Surveyed model = surveyed(context.workers());
        Sampler sampler = Samplers.automatic(model, context);
        long seed = context.random().nextLong();
        double[][][] values = new double[variances.dimension()][CHAINS][DRAWS_FOR_EVIDENCE];
        context.workers().forEach(CHAINS, chain -> {
            Kernel kernel = sampler.newKernel(RandomStream.of(seed, chain));
            kernel.warmUp(OptionalInt.empty());
            double[] point = new double[values.length];
            for (int i = 0; i < DRAWS_FOR_EVIDENCE; i++) {
                kernel.next(point);
                for (int j = 0; j < point.length; j++) {
                    values[j][chain][i] = point[j];
                }
            }
        });
        return MarginalLikelihood.of(model, Draws.of(model.parameters(), values), context);
    }

    /** The variances as a model of their own, with what is known of their modes. */
    private record Surveyed(VariancePosterior variances, boolean hasSingleMode)
            implements Coordinates, SingleMode, OwnCoordinates {
        @Override
        public List<Quantity> parameters() {
            return IntStream.range(0, dimension())
                    .mapToObj(j -> Quantity.real("coordinate[" + j + "]"))
                    .toList();
        }

        @Override
        public Coordinates coordinates() {
            return this;
        }

        @Override
        public int dimension() {
            return variances.dimension();
        }

        @Override
        public double logDensity(double[] point) {
            return variances.logDensity(point);
        }

        @Override
        public void toParameters(double[] point, double[] values) {
            System.arraycopy(point, 0, values, 0, point.length);
        }

        @Override
        public void toPoint(double[] values, double[] point) {
            System.arraycopy(values, 0, point, 0, point.length);
        }
    }

    private record Completed(Sampler inner, VariancePosterior variances) implements Sampler {
        @Override
        public String name() {
            return "collapsed " + inner.name();
        }

        @Override
        public double efficiency() {
            return inner.efficiency();
        }

        @Override
        public Optional<Sampler> fallback() {
            return inner.fallback().map(next -> new Completed(next, variances));
        }

        @Override
        public Kernel newKernel(RandomGenerator random) {
            return new CompletedKernel(
                    inner.newKernel(random), new double[variances.dimension()], variances.completion(random));
        }
    }

    private record CompletedKernel(Kernel inner, double[] point, BiConsumer<double[], double[]> completion)
            implements Kernel {
        @Override
        public void warmUp(OptionalInt iterations) {
            inner.warmUp(iterations);
        }

        @Override
        public void next(double[] draw) {
            inner.next(point);
            completion.accept(point, draw);
        }

        @Override
        public void save(DataOutput out) throws IOException {
            inner.save(out);
        }

        @Override
        public void restore(DataInput in) throws IOException {
            inner.restore(in);
        }

        @Override
        public Map<String, Double> statistics() {
            return inner.statistics();
        }

        @Override
        public Optional<String> fault() {
            return inner.fault();
        }
    }
}
