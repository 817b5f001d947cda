package io.mcmc.sampling.breaks;

import io.mcmc.api.Kernel;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.geometry.StoredArrays;
import io.mcmc.sampling.independence.LogWeights;
import io.mcmc.sampling.independence.WeightWatch;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;

/**
 * Metropolis-Hastings on the number of breaks, their path and each regime's noise. Its main move proposes all of them
 * afresh from the recursion, so it crosses between modes at any step. Where that is seldom accepted, a thorough chain
 * keeps the noise while the breaks move, and renews it one regime at a time.
 */
final class BreakChain implements Kernel {
    private static final int WARM_UP = 40;
    private static final int MOST_STARTS = 1_000_000;

    private final Segments segments;
    private final List<FixedCount> counts;
    private final double[] shares;
    private final boolean thorough;
    private final BreakPosterior.Writer writer;
    private final RandomGenerator random;
    private WeightWatch weights = new WeightWatch();
    private State state = new State(0, new int[0], new double[0][], new double[0], Double.NEGATIVE_INFINITY);
    private long steps;
    private long accepted;

    /** A point of the chain. The arrays never change. */
    private record State(int choice, int[] path, double[][] noise, double[] regimeWeights, double logTarget) {}

    /** The {@code shares} of the counts must be in proportion to their pilots' evidences. */
    BreakChain(
            Segments segments,
            List<FixedCount> counts,
            double[] shares,
            boolean thorough,
            BreakPosterior.Writer writer,
            RandomGenerator random) {
        this.segments = segments;
        this.counts = counts;
        this.shares = shares;
        this.thorough = thorough;
        this.writer = writer;
        this.random = random;
    }

    static double[] noise(Segments segments, RandomGenerator random) {
        double[] noise = new double[segments.noiseSize()];
        for (int i = 0; i < noise.length; i++) {
            noise[i] = random.nextGaussian();
        }
        return noise;
    }

    @Override
    public void warmUp(OptionalInt iterations) {
        for (int tries = 0; state.logTarget == Double.NEGATIVE_INFINITY; tries++) {
            if (tries == MOST_STARTS) {
                throw new IllegalStateException("no proposed path has a positive weight");
            }
            jump();
        }
        for (int i = iterations.orElse(thorough ? 4 * WARM_UP : WARM_UP); i > 0; i--) {
            step();
        }
        weights = new WeightWatch();
        steps = 0;
        accepted = 0;
    }

    @Override
    public void next(double[] draw) {
        step();
        writer.write(BreakPosterior.complete(segments, state.path, state.noise, random), random, draw);
    }

    private void step() {
        jump();
        int breaks = state.path.length - 2;
        if (thorough) {
            for (int regime = 0; regime <= breaks && segments.noiseSize() > 0; regime++) {
                renew(regime);
            }
            for (int j = 1; j <= breaks; j++) {
                shift(j);
            }
        }
        boolean coarse = !counts.get(state.choice).recursion().cells().areSingle();
        if (breaks > 0 && (thorough || (coarse && random.nextInt(4) == 0))) {
            shift(1 + random.nextInt(breaks));
            relocate(1 + random.nextInt(breaks));
        }
    }

    private void jump() {
        int choice = LogWeights.pick(shares, random);
        int[] path = counts.get(choice).recursion().draw(random);
        boolean keep = thorough && state.logTarget > Double.NEGATIVE_INFINITY;
        double[][] noise = new double[path.length - 1][];
        for (int j = 0; j < noise.length; j++) {
            noise[j] = keep && j < state.noise.length ? state.noise[j] : noise(segments, random);
        }
        State candidate = evaluate(choice, path, noise);
        double logWeight = logImportance(candidate);
        weights.add(logWeight);
        steps++;
        if (logWeight - logImportance(state) > -random.nextExponential()) {
            state = candidate;
            accepted++;
        }
    }

    private double logImportance(State of) {
        FixedCount count = counts.get(of.choice);
        return of.logTarget == Double.NEGATIVE_INFINITY
                ? of.logTarget
                : of.logTarget
                        - count.recursion().logProposal(of.path)
                        - count.pilot().logMarginalLikelihood();
    }

    /** A Crank-Nicolson step of random size, which leaves the noise's own law unchanged. */
    private void renew(int regime) {
        double fresh = random.nextBoolean() ? 1 : Math.exp(-2 * random.nextDouble());
        double[][] noise = state.noise.clone();
        noise[regime] = Matrices.plus(
                Matrices.scaled(Math.sqrt(1 - fresh * fresh), noise[regime]), fresh, noise(segments, random));
        consider(state.path, noise);
    }

    /** The step's logarithm is uniform, up to the room between the neighbours. */
    private void shift(int j) {
        int[] path = state.path.clone();
        int step = (int) Math.pow(path[j + 1] - path[j - 1], random.nextDouble());
        path[j] += random.nextBoolean() ? step : -step;
        if (path[j] > path[j - 1] && path[j] < path[j + 1]) {
            consider(path, state.noise);
        }
    }

    private void relocate(int j) {
        int[] path = state.path.clone();
        path[j] = random.nextInt(1, segments.rows());
        Arrays.sort(path);
        consider(path, state.noise);
    }

    private void consider(int[] path, double[][] noise) {
        State candidate = evaluate(state.choice, path, noise);
        if (candidate.logTarget - state.logTarget > -random.nextExponential()) {
            state = candidate;
        }
    }

    private State evaluate(int choice, int[] path, double[][] noise) {
        double sum = counts.get(choice).recursion().logPrior(path);
        double[] regimeWeights = new double[noise.length];
        for (int j = 0; j < noise.length && sum > Double.NEGATIVE_INFINITY; j++) {
            boolean same = j < state.noise.length
                    && path[j] == state.path[j]
                    && path[j + 1] == state.path[j + 1]
                    && Arrays.equals(noise[j], state.noise[j]);
            regimeWeights[j] = same ? state.regimeWeights[j] : segments.logWeight(path[j], path[j + 1], noise[j]);
            sum += regimeWeights[j];
        }
        return new State(choice, path, noise, regimeWeights, Double.isNaN(sum) ? Double.NEGATIVE_INFINITY : sum);
    }

    @Override
    public Map<String, Double> statistics() {
        return Map.of("acceptance", (double) accepted / Math.max(1, steps));
    }

    @Override
    public Optional<String> fault() {
        return thorough ? Optional.empty() : weights.fault();
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeInt(state.choice);
        for (int position : state.path) {
            out.writeInt(position);
        }
        for (double[] noise : state.noise) {
            StoredArrays.write(out, noise);
        }
        out.writeLong(steps);
        out.writeLong(accepted);
        weights.save(out);
    }

    @Override
    public void restore(DataInput in) throws IOException {
        int choice = in.readInt();
        int[] path = new int[counts.get(choice).recursion().prior().breaks() + 2];
        for (int j = 0; j < path.length; j++) {
            path[j] = in.readInt();
        }
        double[][] noise = new double[path.length - 1][segments.noiseSize()];
        for (double[] each : noise) {
            StoredArrays.read(in, each);
        }
        state = evaluate(choice, path, noise);
        steps = in.readLong();
        accepted = in.readLong();
        weights.restore(in);
    }
}
