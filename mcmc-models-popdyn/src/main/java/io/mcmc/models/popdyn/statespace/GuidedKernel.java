package io.mcmc.models.popdyn.statespace;

import io.mcmc.api.Kernel;
import io.mcmc.sampling.geometry.StoredArrays;
import io.mcmc.sampling.independence.WeightWatch;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.random.RandomGenerator;

/** One chain of the {@link GuidedSampler}. */
final class GuidedKernel implements Kernel {
    private static final int WARM_UP = 25;

    /** A candidate with more than this share of all the weight so far shows a region that jumps seldom reach. */
    private static final double LARGEST_SHARE = 0.02;

    private static final double LONGEST_STAY = 150;

    private final Preparation.Outcome prepared;
    private final Guide guide;
    private final int jumpsPerDraw;
    private final boolean local;
    private final RandomGenerator random;
    private final Walker walker;
    private final WeightWatch watch = new WeightWatch();
    private long jumps;
    private double accepted;

    /** A chain that is not local leans on its jumps, so that poor weights are a fault. */
    GuidedKernel(Preparation.Outcome prepared, int jumpsPerDraw, boolean local, RandomGenerator random) {
        this.prepared = prepared;
        this.jumpsPerDraw = jumpsPerDraw;
        this.local = local;
        this.random = random;
        guide = prepared.tuning().guide();
        walker = new Walker(prepared.tuning(), particle -> particle.logWeight, random);
    }

    @Override
    public void warmUp(OptionalInt iterations) {
        Particle start = guide.newParticle();
        start.copyFrom(prepared.starts().get(random.nextInt(prepared.starts().size())));
        startAt(start);
        for (int i = iterations.orElse(WARM_UP); i > 0; i--) {
            advance();
        }
    }

    private void startAt(Particle particle) {
        new GuidedPath(guide).complete(particle);
        walker.startAt(particle);
    }

    @Override
    public void next(double[] draw) {
        advance();
        walker.current().write(guide.space(), draw);
    }

    private void advance() {
        for (int i = 0; i < jumpsPerDraw; i++) {
            accepted += walker.jump();
            watch.add(walker.lastLogWeight());
            jumps++;
            if (jumps % (local ? 2 : 6) == 0) {
                walker.walk();
                walker.stir();
            }
            if (jumps % (local ? 4 : 24) == 0 && guide.space().form() == StateSpace.Form.NONLINEAR) {
                walker.comb();
            }
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        StoredArrays.write(out, walker.current().point);
        StoredArrays.write(out, walker.current().noise);
        out.writeLong(jumps);
        out.writeDouble(accepted);
        watch.save(out);
    }

    @Override
    public void restore(DataInput in) throws IOException {
        Particle saved = guide.newParticle();
        StoredArrays.read(in, saved.point);
        StoredArrays.read(in, saved.noise);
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
                (double) guide.passes(),
                "noise_step",
                prepared.tuning().noiseStep(),
                "weight_efficiency",
                watch.efficiency()));
    }

    @Override
    public Optional<String> fault() {
        double stay = watch.longestStay();
        return !local && stay > Math.max(LONGEST_STAY, LARGEST_SHARE * jumps)
                ? Optional.of("The guided proposal covers a part of the posterior poorly: one of its weights is "
                        + Math.round(stay) + " times their mean.")
                : Optional.empty();
    }
}
