package io.mcmc.models.latent.ecological;

import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Workers;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Moments;
import io.mcmc.sampling.KernelSampler;
import io.mcmc.sampling.independence.Mixture;
import io.mcmc.sampling.independence.MixtureFit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * Runs a pilot chain from each {@link Start}. If the pilots meet, the chains need only local moves. If not, they have
 * found several modes, and the chains also get a {@link ModeJump} that is fitted to them.
 */
final class ModeSearch {
    private static final int SETTLING = 20;

    /** The pilots run this many sweeps, and are then judged on stretches that double from it. */
    private static final int SHORTEST = 100;

    private static final int LONGEST = 400;

    /** Without jumps there is only waiting, so the pilots of a general graph get longer. */
    private static final int LONGEST_WITHOUT_JUMPS = 3200;

    /** Pilots have met if their means span fewer sds than this. Six with an ESS of 6 each span about 1. */
    private static final double MET = 1.75;

    /** Pilots whose means are this many sds apart have no draws in common. */
    private static final double SEPARATED = 6;

    /** Each pilot's jumps to leave a light mode, and then before each refit of the proposal. */
    private static final int FIRST_JUMPS = 15;

    private static final int[] TUNING_JUMPS = {50, 120};

    /** Ellipses in a refit: two for each of the modes that the starts aim at. */
    private static final int PARTS = 8;

    /** Below this acceptance rate, jumps are not worth their cost to chains that overlap. */
    private static final double USELESS = 0.02;

    /** Draws between such jumps. */
    private static final int SELDOM = 32;

    /** Draws between jumps in a series, where one costs about 4 draws. Exchangeable tables jump at every draw. */
    private static final int OFTEN_IN_SERIES = 2;

    private final Ecology model;
    private final Workers workers;
    private final RandomGenerator random;
    private final List<RidgeKernel> pilots = new ArrayList<>();

    /** By pilot and sweep of the latest stretch, the hyperparameters. */
    private final double[][][] traces = new double[Start.ALL.size()][][];

    /** The traces from before the pilots could leave the modes at which they started. */
    private final double[][][] earliest;

    private ModeSearch(Ecology model, SamplingContext context) {
        this.model = model;
        workers = context.workers();
        random = context.random();
        for (int i = 0; i < traces.length; i++) {
            pilots.add(new RidgeKernel(model, RidgeKernel.Plan.PILOT, RandomStream.of(random.nextLong(), 0)));
        }
        workers.forEach(traces.length, i -> {
            pilots.get(i).startAt(Start.ALL.get(i).logits(model.margins()));
            pilots.get(i).adapt(SETTLING);
        });
        run(SHORTEST - SETTLING);
        earliest = traces.clone();
    }

    static Sampler sampler(Ecology model, SamplingContext context) {
        RidgeKernel.Plan plan = new ModeSearch(model, context).plan();
        return new KernelSampler(
                plan.jump().isPresent() ? "ridge-jumps" : "ridge-metropolis",
                0.5,
                random -> new RidgeKernel(model, plan, random));
    }

    private RidgeKernel.Plan plan() {
        boolean canJump = ModeJump.serves(model);
        for (int length = SHORTEST; length <= (canJump ? LONGEST : LONGEST_WITHOUT_JUMPS); length *= 2) {
            run(length);
            if (span() < MET) {
                return new RidgeKernel.Plan(pilots, Optional.empty(), false);
            }
        }
        Optional<Mixture> found = canJump ? fit(earliest) : Optional.empty();
        if (found.isEmpty()) {
            return new RidgeKernel.Plan(pilots, Optional.empty(), span() > SEPARATED);
        }
        return new RidgeKernel.Plan(pilots, Optional.of(tuned(found.get())), false);
    }

    /** Lets the pilots jump, and refits the proposal to where they go, so that its parts have the modes' weights. */
    private ModeJump tuned(Mixture found) {
        Lattice.Grid grid = grid();
        int period = model.neighbours().isPresent() ? OFTEN_IN_SERIES : 1;
        ModeJump jump = new ModeJump(model, fit(traces).map(found::and).orElse(found), grid, period);
        double acceptance = runJumping(jump, FIRST_JUMPS);
        run(LONGEST);
        Mixture broad = fit(traces).map(jump.proposal()::and).orElse(jump.proposal());
        if (acceptance < USELESS && span() < SEPARATED) {
            return new ModeJump(model, broad, grid, SELDOM);
        }
        jump = new ModeJump(model, broad, grid, period);
        for (int jumps : TUNING_JUMPS) {
            runJumping(jump, jumps);
            double[][] points =
                    proposed(Arrays.stream(traces).flatMap(Arrays::stream).toArray(double[][]::new));
            // Fits from two random starts make up for each other's gaps, and half stays with the first modes.
            List<Mixture> parts = new ArrayList<>(List.of(broad, found));
            for (int i = 0; i < 2; i++) {
                MixtureFit.toDraws(points, PARTS, random).ifPresent(parts::add);
            }
            jump = new ModeJump(model, joined(parts).orElse(broad), grid.covering(grid()), period);
        }
        return jump;
    }

    /** Returns the jumps' acceptance rate. */
    private double runJumping(ModeJump jump, int jumps) {
        double[] rates = new double[traces.length];
        workers.forEach(traces.length, i -> {
            traces[i] = new double[jumps * Ecology.SWEEPS_PER_DRAW][];
            for (int sweep = 0; sweep < traces[i].length; sweep++) {
                rates[i] += sweep % Ecology.SWEEPS_PER_DRAW == 0 ? pilots.get(i).jump(jump) / jumps : 0;
                pilots.get(i).adapt(1);
                traces[i][sweep] = pilots.get(i).hyperparameters();
            }
        });
        return Moments.mean(rates);
    }

    private void run(int sweeps) {
        workers.forEach(traces.length, i -> {
            traces[i] = new double[sweeps][];
            for (int sweep = 0; sweep < sweeps; sweep++) {
                pilots.get(i).adapt(1);
                traces[i][sweep] = pilots.get(i).hyperparameters();
            }
        });
    }

    /** The widest range of the pilots' means of a hyperparameter, in its sds within a pilot. */
    private double span() {
        double[][][] columns = Arrays.stream(traces).map(Matrices::transpose).toArray(double[][][]::new);
        double widest = 0;
        for (int k = 0; k < Ecology.HYPERPARAMETERS; k++) {
            double lowest = Double.POSITIVE_INFINITY;
            double highest = Double.NEGATIVE_INFINITY;
            double variance = 0;
            for (double[][] pilot : columns) {
                lowest = Math.min(lowest, Moments.mean(pilot[k]));
                highest = Math.max(highest, Moments.mean(pilot[k]));
                variance += Moments.variance(pilot[k]) / columns.length;
            }
            widest = Math.max(widest, (highest - lowest) / Math.sqrt(variance));
        }
        return widest;
    }

    /** An ellipse for each pilot, in about equal parts. */
    private Optional<Mixture> fit(double[][][] stretch) {
        List<Mixture> parts = new ArrayList<>();
        for (double[][] trace : stretch) {
            MixtureFit.toDraws(proposed(trace), 1, random).ifPresent(parts::add);
        }
        return joined(parts);
    }

    private double[][] proposed(double[][] hyperparameters) {
        return Arrays.stream(hyperparameters)
                .map(point -> Arrays.copyOf(point, ModeJump.dimension(model)))
                .toArray(double[][]::new);
    }

    private static Optional<Mixture> joined(List<Mixture> parts) {
        while (parts.size() > 1) {
            parts.add(parts.remove(0).and(parts.remove(0)));
        }
        return parts.stream().findFirst();
    }

    /** Fine enough for the steadiest pilot's row, and wide enough for any variance that a pilot has reached. */
    private Lattice.Grid grid() {
        double least = Double.POSITIVE_INFINITY;
        double largest = Double.NEGATIVE_INFINITY;
        for (double[][] trace : traces) {
            double[][] columns = Matrices.transpose(trace);
            for (int g = 0; g < 2; g++) {
                least = Math.min(least, Moments.mean(columns[g]));
                largest = Math.max(largest, Arrays.stream(columns[g]).max().orElseThrow());
            }
        }
        return Lattice.Grid.of(Math.exp(least / 2), Math.exp(largest / 2));
    }
}
