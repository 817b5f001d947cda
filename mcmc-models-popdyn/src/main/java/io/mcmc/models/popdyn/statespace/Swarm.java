package io.mcmc.models.popdyn.statespace;

import io.mcmc.api.SamplingContext;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.independence.Mixture;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/** Feasible particles under one guide, worked on in a fixed number of groups so that threads do not alter the result. */
final class Swarm {
    private static final int GROUPS = 4;
    private static final int TRIES_PER_PARTICLE = 20;

    private final SamplingContext context;
    private Guide guide;
    private Particle[] particles;

    /** The mean chances of acceptance of a walker's moves. */
    record Acceptance(double jump, double walk, double stir) {}

    /** Work on the particles from one position up to another. */
    private interface Task {
        void run(int group, int from, int to, RandomGenerator random);
    }

    /** Draws the unknowns from a distribution, and keeps those that give a feasible path: at most so many, maybe none. */
    Swarm(Guide guide, Mixture source, int size, SamplingContext context) {
        this.context = context;
        this.guide = guide;
        particles = new Particle[size];
        inGroups((group, from, to, random) -> {
            GuidedPath paths = new GuidedPath(guide);
            for (int i = from; i < to; i++) {
                Particle particle = guide.newParticle();
                for (int tries = 0; tries < TRIES_PER_PARTICLE && !particle.isFeasible(); tries++) {
                    System.arraycopy(source.draw(random), 0, particle.point, 0, particle.point.length);
                    Arrays.setAll(particle.noise, any -> random.nextGaussian());
                    paths.complete(particle);
                }
                particles[i] = particle;
            }
        });
        particles = feasible(particles);
    }

    private static Particle[] feasible(Particle[] some) {
        return Arrays.stream(some).filter(Particle::isFeasible).toArray(Particle[]::new);
    }

    private void inGroups(Task task) {
        long seed = context.random().nextLong();
        int size = particles.length;
        context.workers()
                .forEach(
                        GROUPS,
                        group -> task.run(
                                group,
                                group * size / GROUPS,
                                (group + 1) * size / GROUPS,
                                RandomStream.of(seed, group)));
    }

    Guide guide() {
        return guide;
    }

    List<Particle> particles() {
        return List.of(particles);
    }

    double[][] points() {
        return Arrays.stream(particles).map(particle -> particle.point.clone()).toArray(double[][]::new);
    }

    /** Systematic resampling to the given size, by shares that sum to 1. */
    void resample(double[] shares, int size) {
        Particle[] chosen = new Particle[size];
        double start = context.random().nextDouble();
        double passed = shares[0];
        int at = 0;
        for (int i = 0; i < size; i++) {
            while (passed < (i + start) / size && at < shares.length - 1) {
                passed += shares[++at];
            }
            chosen[i] = guide.newParticle();
            chosen[i].copyFrom(particles[at]);
        }
        particles = chosen;
    }

    /** Gives each particle so many jumps, and then a walk and a stir. */
    Acceptance move(Tuning tuning, ToDoubleFunction<Particle> target, int jumps) {
        double[][] sums = new double[3][GROUPS];
        inGroups((group, from, to, random) -> {
            Walker walker = new Walker(tuning, target, random);
            for (int i = from; i < to; i++) {
                walker.startAt(particles[i]);
                for (int k = 0; k < jumps; k++) {
                    sums[0][group] += walker.jump() / jumps;
                }
                sums[1][group] += walker.walk();
                sums[2][group] += walker.stir();
                particles[i].copyFrom(walker.current());
            }
        });
        return new Acceptance(perParticle(sums[0]), perParticle(sums[1]), perParticle(sums[2]));
    }

    private double perParticle(double[] sums) {
        return Arrays.stream(sums).sum() / particles.length;
    }

    /** The mean path and offsets. */
    StateSpace.Anchor centre() {
        double[] path = new double[particles[0].path.length];
        double[] offsets = new double[particles[0].offsets.length];
        for (Particle particle : particles) {
            Kernels.axpy(1.0 / particles.length, particle.path, path, 0, path.length);
            Kernels.axpy(1.0 / particles.length, particle.offsets, offsets, 0, offsets.length);
        }
        return new StateSpace.Anchor(path, offsets);
    }

    /**
     * Changes the guide, unless that would lose many particles. They keep their paths, or else their noise. The first suits
     * only the posterior itself: a flattened one has paths for which the new guide would need absurd noise.
     */
    void adopt(Guide other, boolean keepPaths) {
        Particle[] kept = feasible(under(other, keepPaths));
        if (2 * kept.length > particles.length) {
            particles = kept;
            guide = other;
        }
    }

    private Particle[] under(Guide other, boolean keepPaths) {
        Particle[] copies = new Particle[particles.length];
        inGroups((group, from, to, random) -> {
            GuidedPath paths = new GuidedPath(other);
            for (int i = from; i < to; i++) {
                copies[i] = other.newParticle();
                copies[i].copyFrom(particles[i]);
                paths.link(copies[i], keepPaths);
            }
        });
        return copies;
    }

    /**
     * About how many draws of a guide it takes to replace a particle's path: 1 for a perfect guide. A few particles that
     * it serves badly raise this a lot, as they should.
     */
    double stickiness(Guide other) {
        Particle[] copies = under(other, true);
        double[] sums = new double[GROUPS];
        inGroups((group, from, to, random) -> {
            GuidedPath paths = new GuidedPath(other);
            for (int i = from; i < to; i++) {
                Particle particle = copies[i];
                double logWeight = particle.logWeight;
                Arrays.setAll(particle.noise, any -> random.nextGaussian());
                paths.complete(particle);
                double ratio = Math.exp(logWeight - particle.logWeight);
                sums[group] += ratio < 50 ? Math.max(1, ratio) : 50;
            }
        });
        return perParticle(sums);
    }
}
