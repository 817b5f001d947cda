package io.mcmc.sampling.breaks;

import io.mcmc.api.Evidence;
import io.mcmc.api.Kernel;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Workers;
import io.mcmc.math.random.RandomStream;
import io.mcmc.sampling.ExactSampler;
import io.mcmc.sampling.independence.LogWeights;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;

/**
 * The posterior of a series' breaks and regimes, under one prior or an equal mixture of several with different numbers
 * of breaks. It depends on no seed, and is safe for several threads.
 *
 * <pre>{@code
 * BreakPosterior posterior = BreakPosterior.of(segments, List.of(new BreakPrior(rows, 2, 5, 0.1, 1)), workers);
 * Sampler sampler = posterior.sampler((regimes, random, draw) -> draw[0] = regimes.path()[1]);
 * }</pre>
 */
public final class BreakPosterior {
    private final Segments segments;
    private final List<FixedCount> counts;
    private final double[] logNormalisers;

    /** Lays out a draw as its model's parameters. */
    public interface Writer {
        void write(Segmentation regimes, RandomGenerator random, double[] draw);
    }

    private BreakPosterior(Segments segments, List<FixedCount> counts, double[] logNormalisers) {
        this.segments = segments;
        this.counts = counts;
        this.logNormalisers = logNormalisers;
    }

    /** Does the work that all chains share. The priors are then known by their places in the list. */
    public static BreakPosterior of(Segments segments, List<BreakPrior> priors, Workers workers) {
        int rows = segments.rows();
        int most = 0;
        for (BreakPrior prior : priors) {
            if (prior.rows() != rows) {
                throw new IllegalArgumentException("a prior for " + prior.rows() + " rows, but a series of " + rows);
            }
            most = Math.max(most, prior.breaks());
        }
        long affordable = segments.affordableRows();
        // One break needs two segments for each row, and none needs only one.
        boolean whole = most == 0 || rows <= (most == 1 ? affordable * affordable / 16 : affordable);
        SegmentTable shared =
                whole ? SegmentTable.of(segments, Cells.even(rows, most == 0 ? 1 : rows), most > 1, workers) : null;
        List<Integer> places =
                whole ? List.of() : Scan.places(segments, Refinement.placeCount(segments, most), workers);
        ShortRegimes net = new ShortRegimes(segments);
        FixedCount[] counts = new FixedCount[priors.size()];
        double[] logNormalisers = new double[counts.length];
        workers.forEach(2 * counts.length, task -> {
            int choice = counts.length - 1 - task / 2;
            BreakPrior prior = priors.get(choice);
            if (task % 2 == 1) {
                logNormalisers[choice] = prior.logNormaliser();
                return;
            }
            RandomGenerator random = RandomStream.of(prior.breaks(), 0);
            Recursion recursion = shared != null
                    ? new Recursion(prior, prior.logLengths(), shared)
                    : Refinement.of(segments, prior, places, net, random, workers);
            counts[choice] = new FixedCount(segments, recursion, random, workers);
        });
        return new BreakPosterior(segments, List.of(counts), logNormalisers);
    }

    /** The posterior under one of the priors alone. */
    public BreakPosterior given(int choice) {
        return new BreakPosterior(segments, List.of(counts.get(choice)), new double[] {logNormalisers[choice]});
    }

    /** Whether the draws are independent and the evidence has no error. */
    public boolean isExact() {
        for (FixedCount count : counts) {
            if (!count.isExact()) {
                return false;
            }
        }
        return true;
    }

    /** The {@link BreakPrior#logNormaliser} of a prior. */
    public double logNormaliser(int choice) {
        return logNormalisers[choice];
    }

    /** The evidence under a prior, at no further cost: exact, or from a few hundred draws. */
    public Evidence quickEvidence(int choice) {
        return normalised(counts.get(choice).pilot(), choice);
    }

    /** The evidence under a prior, as precise as a few seconds allow. */
    public Evidence evidence(int choice, SamplingContext context) {
        return normalised(counts.get(choice).precise(context.random(), context.workers()), choice);
    }

    private Evidence normalised(Evidence sum, int choice) {
        return new Evidence(sum.logMarginalLikelihood() - logNormalisers[choice], sum.standardError(), sum.method());
    }

    /** The posterior probability of each prior, by the quick evidences. */
    public double[] shares() {
        double[] logs = new double[counts.size()];
        for (int choice = 0; choice < logs.length; choice++) {
            logs[choice] = quickEvidence(choice).logMarginalLikelihood();
        }
        return LogWeights.shares(logs);
    }

    /**
     * Under one prior, each break's probability of falling at each position from 0 to the number of rows.
     *
     * @throws IllegalStateException unless the posterior {@link #isExact}
     */
    public double[][] exactProbabilities(int choice) {
        if (!counts.get(choice).isExact()) {
            throw new IllegalStateException("only draws can tell the probabilities of this posterior");
        }
        return counts.get(choice).recursion().probabilities();
    }

    public Sampler sampler(Writer writer) {
        double[] shares = shares();
        if (isExact()) {
            double[][] silence = new double[BreakPrior.MOST_BREAKS + 1][0];
            return new ExactSampler((random, draw) -> {
                int[] path =
                        counts.get(LogWeights.pick(shares, random)).recursion().draw(random);
                writer.write(complete(segments, path, silence, random), random, draw);
            });
        }
        double poorShare = 0;
        double efficiency = 0;
        for (int choice = 0; choice < shares.length; choice++) {
            poorShare += counts.get(choice).isPoor() ? shares[choice] : 0;
            efficiency += shares[choice] * counts.get(choice).efficiency();
        }
        return new Chains(this, writer, poorShare > 0.05, efficiency);
    }

    /** So many draws from one warmed-up chain. */
    public List<Segmentation> draws(int count, RandomGenerator random) {
        List<Segmentation> draws = new ArrayList<>();
        Kernel kernel = sampler((regimes, unused, draw) -> draws.add(regimes)).newKernel(random);
        kernel.warmUp(OptionalInt.empty());
        while (draws.size() < count) {
            kernel.next(new double[0]);
        }
        return draws;
    }

    static Segmentation complete(Segments segments, int[] path, double[][] noise, RandomGenerator random) {
        double[][] parameters = new double[path.length - 1][];
        for (int j = 0; j < parameters.length; j++) {
            parameters[j] = segments.draw(path[j], path[j + 1], noise[j], random);
        }
        return new Segmentation(path, parameters);
    }

    private record Chains(BreakPosterior posterior, Writer writer, boolean thorough, double weightEfficiency)
            implements Sampler {
        @Override
        public String name() {
            return thorough ? "breaks-stepwise" : "breaks-independence";
        }

        @Override
        public Kernel newKernel(RandomGenerator random) {
            return new BreakChain(posterior.segments, posterior.counts, posterior.shares(), thorough, writer, random);
        }

        @Override
        public boolean mayStandStill() {
            return true;
        }

        @Override
        public double efficiency() {
            return thorough ? 0.3 : weightEfficiency / (2 - weightEfficiency);
        }

        @Override
        public Optional<Sampler> fallback() {
            return thorough ? Optional.empty() : Optional.of(new Chains(posterior, writer, true, weightEfficiency));
        }
    }
}
