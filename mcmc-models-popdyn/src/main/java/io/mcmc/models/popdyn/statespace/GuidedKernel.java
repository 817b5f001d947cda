package io.mcmc.models.popdyn.statespace;

import io.mcmc.api.Kernel;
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
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * One chain of the {@link GuidedSampler}. It is in one basin at a time. A jump picks a basin by the shares, and enters
 * another by a Metropolis-Hastings step, so the modes get their exact weights.
 */
final class GuidedKernel implements Kernel {
    private static final int WARM_UP = 25;

    /** A candidate with more than this share of all the weight so far shows a region that jumps seldom reach. */
    private static final double LARGEST_SHARE = 0.02;

    private static final double LONGEST_STAY = 150;

    /** A basin that a perfect chain would have entered this often, and this one never, is out of its reach. */
    private static final double OVERDUE_ENTRIES = 500;

    private final Survey survey;
    private final Partition partition;
    private final StateSpace space;
    private final int jumpsPerDraw;
    private final boolean local;
    private final RandomGenerator random;
    private final Walker[] walkers;
    private final double[] entries;
    private final WeightWatch watch = new WeightWatch();
    private int basin;
    private long jumps;
    private double accepted;

    /** A chain that is not local leans on its jumps, so that poor weights are a fault. */
    GuidedKernel(Survey survey, int jumpsPerDraw, boolean local, RandomGenerator random) {
        this.survey = survey;
        this.jumpsPerDraw = jumpsPerDraw;
        this.local = local;
        this.random = random;
        partition = survey.partition();
        space = partition.heaviest().guide().space();
        walkers = new Walker[partition.size()];
        Arrays.setAll(walkers, k -> partition.newWalker(k, random));
        entries = new double[walkers.length];
    }

    private Guide guide() {
        return partition.basins().get(basin).guide();
    }

    @Override
    public void warmUp(OptionalInt iterations) {
        basin = LogWeights.pick(partition.shares(), random);
        List<Particle> starts = partition.basins().get(basin).particles();
        Particle start = guide().newParticle();
        start.copyFrom(starts.get(random.nextInt(starts.size())));
        warmUpAt(start, iterations);
    }

    @Override
    public void warmUpFrom(double[] draw, OptionalInt iterations) {
        basin = partition.owner(draw);
        Particle start = guide().particleOf(draw);
        // A draw from a mode that has been dropped as negligible would hold the chain for ever.
        if (start.isFeasible() && partition.basins().get(basin).logStay(start) < Math.log(LONGEST_STAY)) {
            warmUpAt(start, iterations);
        } else {
            warmUp(iterations);
        }
    }

    private void warmUpAt(Particle start, OptionalInt iterations) {
        startAt(start);
        for (int i = iterations.orElse(WARM_UP); i > 0; i--) {
            advance();
        }
    }

    private void startAt(Particle particle) {
        new GuidedPath(guide()).complete(particle);
        walkers[basin].startAt(particle);
    }

    @Override
    public void next(double[] draw) {
        advance();
        walkers[basin].current().write(space, draw);
    }

    private void advance() {
        for (int i = 0; i < jumpsPerDraw; i++) {
            jump();
            if (jumps % (local ? 2 : 6) == 0) {
                walkers[basin].walk();
                walkers[basin].stir();
            }
            if (jumps % (local ? 4 : 24) == 0 && space.form() == StateSpace.Form.NONLINEAR) {
                walkers[basin].comb();
            }
        }
    }

    private void jump() {
        double[] shares = partition.shares();
        int to = LogWeights.pick(shares, random);
        if (to == basin) {
            accepted += walkers[to].jump();
        } else if (walkers[to].takeOffer(
                walkers[to].offer() - walkers[basin].logImportance() + Math.log(shares[basin] / shares[to]))) {
            accepted++;
            entries[to]++;
            basin = to;
        }
        watch.add(walkers[to].lastLogWeight() - Math.log(shares[to]));
        jumps++;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeInt(basin);
        StoredArrays.write(out, walkers[basin].current().point);
        StoredArrays.write(out, walkers[basin].current().noise);
        StoredArrays.write(out, entries);
        out.writeLong(jumps);
        out.writeDouble(accepted);
        watch.save(out);
    }

    @Override
    public void restore(DataInput in) throws IOException {
        basin = in.readInt();
        Particle saved = guide().newParticle();
        StoredArrays.read(in, saved.point);
        StoredArrays.read(in, saved.noise);
        StoredArrays.read(in, entries);
        startAt(saved);
        jumps = in.readLong();
        accepted = in.readDouble();
        watch.restore(in);
    }

    @Override
    public Map<String, Double> statistics() {
        return new TreeMap<>(Map.of(
                "acceptance",
                accepted / jumps,
                "jumps_per_draw",
                (double) jumpsPerDraw,
                "guide_passes",
                (double) partition.heaviest().guide().passes(),
                "basins",
                (double) partition.size(),
                "noise_step",
                partition.heaviest().tuning().noiseStep(),
                "weight_efficiency",
                watch.efficiency()));
    }

    @Override
    public Optional<String> fault() {
        if (!survey.complete() || hasUnreachedBasin()) {
            return Optional.of("The posterior has separate modes, and the chains do not move between them, so their"
                    + " weights are unknown. Firmer priors, on the sds above all, can leave one mode.");
        }
        double stay = watch.longestStay();
        return !local && stay > Math.max(LONGEST_STAY, LARGEST_SHARE * jumps)
                ? Optional.of("The guided proposal covers a part of the posterior poorly: one of its weights is "
                        + Math.round(stay) + " times their mean.")
                : Optional.empty();
    }

    private boolean hasUnreachedBasin() {
        double[] masses = partition.masses();
        return IntStream.range(0, masses.length)
                .anyMatch(k -> entries[k] == 0 && jumps * masses[k] * (1 - masses[k]) > OVERDUE_ENTRIES);
    }
}
