package io.mcmc.models.popdyn.statespace;

import io.mcmc.api.SamplingContext;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.models.popdyn.common.Unknown;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.independence.LogWeights;
import io.mcmc.sampling.independence.Mixture;
import io.mcmc.sampling.independence.MixtureFit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/**
 * Finds a {@link Basin} and tunes the moves to it. Particles spread over the priors' range, or around a peak, are annealed
 * towards the posterior (Del Moral, Doucet and Jasra 2006), which needs no gradient and minds no edge of collapse. Its
 * draws only shape the proposals and start the chains.
 */
final class Preparation {
    private static final int MOST_STAGES = 200;
    private static final int MOST_SWEEPS = 8;
    private static final int ANNEALING_PASSES = 1;
    private static final int MOST_PASSES = 4;
    private static final double[] WIDENINGS = {1.2, 2.5, 6};

    /** The wide proposal is fitted to the last stage that is at least this flat. */
    private static final double FLAT = 0.35;

    /** Particles start this many times as far from a peak as its curvature suggests. */
    private static final double PEAK_WIDENING = 1.5;

    /** The same for that basin's wide proposal. A swarm that starts close never sees the tails, so it cannot fit one. */
    private static final double TAIL_WIDENING = 4;

    private final StateSpace space;
    private final ToDoubleFunction<Particle> goal;
    private final RandomGenerator random;
    private final int dimension;
    private final int size;
    private final boolean thorough;
    private final Mixture source;
    private final Swarm swarm;
    private Mixture wide;
    private double walkScale;
    private double noiseStep = 1;

    /**
     * Empty if no feasible path is found.
     *
     * @param thorough whether to spend several times the usual effort
     */
    static Optional<Basin> fromPriors(StateSpace space, SamplingContext context, boolean thorough) {
        Guide guide = Guide.about(space, Parametrisation.plain(space), space.guess(), ANNEALING_PASSES);
        Optional<Basin> basin = Optional.empty();
        for (int i = 0; i < WIDENINGS.length && basin.isEmpty(); i++) {
            Mixture source = Mixture.of(range(guide, WIDENINGS[i]));
            basin = annealed(guide, source, particle -> particle.logWeight, context, thorough)
                    .map(each -> each.learn(each.wide));
        }
        return basin;
    }

    /** The particles keep out of the known basins, lest a heavier mode draw them all away from this one. */
    static Optional<Basin> fromPeak(
            Climb.Peak peak, Optional<Partition> known, SamplingContext context, boolean thorough) {
        Mixture source = widened(peak.shape(), PEAK_WIDENING);
        ToDoubleFunction<Particle> goal = particle -> {
            if (known.isEmpty()) {
                return particle.logWeight;
            }
            double logPrior = peak.guide().parametrisation().toValues(particle.point, particle.values.clone());
            double own = source.logDensity(particle.point) - logPrior;
            double others = LogWeights.total(known.get().logClaims(particle.values));
            return particle.logWeight + own - LogWeights.total(new double[] {own, others});
        };
        Mixture tails = widened(peak.shape(), TAIL_WIDENING);
        return annealed(peak.guide(), source, goal, context, thorough).map(each -> each.learn(each.wide.and(tails)));
    }

    private static Mixture widened(Ellipse shape, double widening) {
        double[] widenings = new double[shape.dimension()];
        Arrays.fill(widenings, widening);
        return Mixture.of(shape.compose(Ellipse.diagonal(new double[widenings.length], widenings)));
    }

    private static Optional<Preparation> annealed(
            Guide guide, Mixture source, ToDoubleFunction<Particle> goal, SamplingContext context, boolean thorough) {
        double effort = Math.max(0.4, Math.min(1.5, Math.sqrt(context.effectiveDraws() / 2000.0)));
        int size = (int) ((thorough ? 4 : 1) * effort * (200 + 40 * guide.dimension()));
        Swarm swarm = new Swarm(guide, source, size, context);
        if (swarm.particles().size() <= 2 * guide.dimension()) {
            return Optional.empty();
        }
        Preparation preparation = new Preparation(source, goal, swarm, size, thorough, context.random());
        preparation.anneal();
        return Optional.of(preparation);
    }

    private static Ellipse range(Guide guide, double widening) {
        List<Unknown.Range> ranges = new ArrayList<>();
        guide.space().unknowns().forEach(unknown -> ranges.add(unknown.range()));
        if (guide.hasLevel()) {
            ranges.add(new Unknown.Range(0, 1));
        }
        return Ellipse.diagonal(
                ranges.stream().mapToDouble(Unknown.Range::centre).toArray(),
                ranges.stream().mapToDouble(range -> widening * range.scale()).toArray());
    }

    private Preparation(
            Mixture source,
            ToDoubleFunction<Particle> goal,
            Swarm swarm,
            int size,
            boolean thorough,
            RandomGenerator random) {
        this.source = source;
        this.goal = goal;
        this.swarm = swarm;
        this.size = size;
        this.thorough = thorough;
        this.random = random;
        space = swarm.guide().space();
        dimension = swarm.guide().dimension();
        wide = source;
        walkScale = 1.5 / Math.sqrt(dimension);
    }

    private void anneal() {
        double power = 0;
        for (int stage = 1; power < 1; stage++) {
            double[] gains = swarm.particles().stream()
                    .mapToDouble(particle -> goal.applyAsDouble(particle) - source.logDensity(particle.point))
                    .toArray();
            double rise = stage == MOST_STAGES ? 1 - power : rise(gains, 1 - power);
            power = rise == 1 - power ? 1 : power + rise;
            swarm.resample(LogWeights.shares(Matrices.scaled(rise, gains)), size);
            spread(power);
            if (power < FLAT) {
                wide = MixtureFit.toDraws(swarm.points(), 1, random).orElse(wide);
            }
            swarm.adopt(swarm.guide().about(swarm.centre(), ANNEALING_PASSES), power == 1);
        }
    }

    /** The largest rise in the power, up to a limit, that leaves about half of the particles effective. */
    private static double rise(double[] gains, double limit) {
        double rise = limit;
        while (rise > 1e-300) {
            double[] shares = LogWeights.shares(Matrices.scaled(rise, gains));
            if (Matrices.dot(shares, shares) * shares.length < 2.2) {
                break;
            }
            rise *= 0.7;
        }
        return rise;
    }

    /** Moves the particles until most of the copies that resampling made have parted. */
    private void spread(double power) {
        ToDoubleFunction<Particle> target =
                particle -> power * goal.applyAsDouble(particle) + (1 - power) * source.logDensity(particle.point);
        Jumps jumps = new Jumps(swarm.points(), 1, wide, random);
        double unmoved = 1;
        for (int sweep = 0; sweep < MOST_SWEEPS && unmoved > 0.3; sweep++) {
            unmoved *= Math.pow(1 - sweep(jumps, target, 2), 2);
        }
    }

    /** Moves every particle, adapts the step sizes, and returns the acceptance of the jumps. */
    private double sweep(Jumps jumps, ToDoubleFunction<Particle> target, int jumpsEach) {
        Swarm.Acceptance acceptance = swarm.move(tuning(jumps), target, jumpsEach);
        walkScale *= Math.exp(2 * (acceptance.walk() - 0.3));
        noiseStep = Math.max(0.02, Math.min(1, noiseStep * Math.exp(2 * (acceptance.stir() - 0.5))));
        return acceptance.jump();
    }

    private Tuning tuning(Jumps jumps) {
        return new Tuning(swarm.guide(), jumps, walkScale, noiseStep);
    }

    /** Fits the proposal to the states that the particles visit under the last one, a few times over. */
    private Basin learn(Mixture tails) {
        wide = tails;
        choosePasses();
        Jumps jumps = new Jumps(swarm.points(), 1, wide, random);
        double acceptance = sweep(jumps, goal, 2);
        List<double[]> visited = new ArrayList<>();
        int rounds = thorough ? 4 : 2;
        for (int round = 1; round <= rounds; round++) {
            for (int sweep = 0; sweep < 3; sweep++) {
                acceptance = sweep(jumps, goal, acceptance > 0.4 ? 2 : 4);
                visited.addAll(List.of(swarm.points()));
            }
            int parts = Math.min(thorough ? 8 : 4, visited.size() / (12 * dimension * (dimension + 1) / 2 + 150));
            jumps = new Jumps(visited.toArray(double[][]::new), Math.max(1, parts), wide, random);
        }
        acceptance = sweep(jumps, goal, 1);
        return Basin.of(tuning(jumps), swarm.particles(), acceptance);
    }

    /** Adds passes for as long as each makes the guide clearly better. */
    private void choosePasses() {
        if (space.form() != StateSpace.Form.NONLINEAR) {
            return;
        }
        Guide best = swarm.guide().withPasses(thorough ? MOST_PASSES : 0);
        double stickiness = swarm.stickiness(best);
        while (best.passes() < MOST_PASSES && stickiness > 1.2) {
            Guide next = best.withPasses(best.passes() + 1);
            double nextStickiness = swarm.stickiness(next);
            if (nextStickiness > 0.9 * stickiness) {
                break;
            }
            best = next;
            stickiness = nextStickiness;
        }
        swarm.adopt(best, true);
    }
}
