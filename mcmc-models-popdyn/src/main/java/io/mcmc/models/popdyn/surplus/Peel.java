package io.mcmc.models.popdyn.surplus;

import io.mcmc.api.Kernel;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Workers;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.sample.Sorted;
import io.mcmc.models.popdyn.statespace.GuidedSampler;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The posterior medians of a refit without the last few years.
 *
 * @param medians for each of {@link #QUANTITIES}, a value for each year that is left
 * @param settled whether its chains mixed well enough for those to be trusted
 */
record Peel(int dropped, double[][] medians, boolean settled) {
    static final List<String> QUANTITIES = List.of("B", "F", "B/Bmsy", "F/Fmsy", "MSY");

    private static final int CHAINS = 4;
    private static final int DRAWS_PER_CHAIN = 1500;
    private static final int BATCH = 50;

    /** The most that the variance of a batch's mean may exceed that of independent draws. */
    private static final double LARGEST_INFLATION = 6;

    /** The streams are fixed, so that a run always reports the same figures. */
    static Peel of(Stock full, int dropped, Workers workers) {
        Stock stock = new Stock(full.fishery().peeled(dropped), full.assumptions());
        Sampler sampler = GuidedSampler.of(stock, new SamplingContext(RandomStream.of(dropped, 0), workers, 2000));
        Peel peel = sampled(stock, dropped, sampler, workers);
        return peel.settled ? peel : sampled(stock, dropped, sampler.fallback().orElseThrow(), workers);
    }

    private static Peel sampled(Stock stock, int dropped, Sampler sampler, Workers workers) {
        double[][] draws =
                new double[CHAINS * DRAWS_PER_CHAIN][stock.parameters().size()];
        boolean[] faults = new boolean[CHAINS];
        workers.forEach(CHAINS, chain -> {
            Kernel kernel = sampler.newKernel(RandomStream.of(dropped, 1 + chain));
            kernel.warmUp(OptionalInt.empty());
            for (int i = 0; i < DRAWS_PER_CHAIN; i++) {
                kernel.next(draws[chain * DRAWS_PER_CHAIN + i]);
            }
            faults[chain] = kernel.fault().isPresent();
        });
        int years = stock.fishery().years();
        double[] bmsy = each(draws, draw -> stock.production(draw).biomassAtMsy());
        double[] fmsy = each(draws, draw -> stock.production(draw).harvestRateAtMsy());
        double msy = median(i -> bmsy[i] * fmsy[i]);
        double[][] medians = new double[QUANTITIES.size()][years];
        workers.forEach(years, t -> {
            double[] biomass = each(draws, draw -> stock.biomass(draw, t));
            double caught = stock.fishery().catches()[t];
            medians[0][t] = median(i -> biomass[i]);
            medians[1][t] = caught / medians[0][t];
            medians[2][t] = median(i -> biomass[i] / bmsy[i]);
            medians[3][t] = median(i -> caught / (biomass[i] * fmsy[i]));
            medians[4][t] = msy;
        });
        boolean mixes = mixes(each(draws, draw -> stock.biomass(draw, years - 1) < medians[0][years - 1] ? 1 : 0));
        return new Peel(dropped, medians, mixes && IntStream.range(0, CHAINS).noneMatch(chain -> faults[chain]));
    }

    private static double[] each(double[][] draws, ToDoubleFunction<double[]> quantity) {
        return Arrays.stream(draws).mapToDouble(quantity).toArray();
    }

    private static double median(IntToDoubleFunction draw) {
        double[] values = new double[CHAINS * DRAWS_PER_CHAIN];
        Arrays.setAll(values, draw);
        return Sorted.of(values).quantile(0.5);
    }

    private static boolean mixes(double[] values) {
        double[] means = new double[values.length / BATCH];
        Arrays.setAll(means, batch -> Moments.mean(values, batch * BATCH, (batch + 1) * BATCH));
        return BATCH * Moments.variance(means) <= LARGEST_INFLATION * Moments.variance(values);
    }

    int years() {
        return medians[0].length;
    }

    double last(int quantity) {
        return medians[quantity][years() - 1];
    }
}
