package io.mcmc.models.popdyn.statespace;

import io.mcmc.sampling.geometry.Densities;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/**
 * Metropolis-Hastings moves of one particle, for one thread. Its noise is standard normal under the proposal, so
 * only the weights enter the ratios. A move that is tuned returns its chance of acceptance.
 */
final class Walker {
    private final Tuning tuning;
    private final ToDoubleFunction<Particle> target;
    private final RandomGenerator random;
    private final GuidedPath paths;
    private final Comb comb;
    private Particle current;
    private Particle candidate;
    private double level;

    /** The proposal's log density at the current point; NaN until it is needed. */
    private double logProposal = Double.NaN;

    /** The target's and the proposal's log densities at the latest candidate of a jump. */
    private double candidateLevel;

    private double candidateProposal;

    /** The target gives a particle's log density without that of its noise: for the posterior, its weight. */
    Walker(Tuning tuning, ToDoubleFunction<Particle> target, RandomGenerator random) {
        this.tuning = tuning;
        this.target = target;
        this.random = random;
        paths = new GuidedPath(tuning.guide());
        comb = new Comb(tuning.guide());
        current = tuning.guide().newParticle();
        candidate = tuning.guide().newParticle();
    }

    /** Valid until the next move. */
    Particle current() {
        return current;
    }

    void startAt(Particle particle) {
        current.copyFrom(particle);
        level = target.applyAsDouble(current);
        logProposal = Double.NaN;
    }

    /** The importance weight of the latest jump's candidate. */
    double lastLogWeight() {
        return candidateLevel - candidateProposal;
    }

    /** Proposes the unknowns afresh, and the noise with them. */
    double jump() {
        double from = logImportance();
        return decide(propose(tuning.noiseStep()) - from, candidateLevel, candidateProposal);
    }

    /** The log importance weight of the current particle. */
    double logImportance() {
        if (Double.isNaN(logProposal)) {
            logProposal = tuning.jumps().logDensity(current.point);
        }
        return level - logProposal;
    }

    /** Draws a candidate that owes nothing to the current particle, and returns its log importance weight. */
    double offer() {
        return propose(1);
    }

    /** Moves to the candidate just offered, with the chance that a log ratio gives, and returns whether it did. */
    boolean takeOffer(double logRatio) {
        Particle offered = candidate;
        decide(logRatio, candidateLevel, candidateProposal);
        return current == offered;
    }

    private double propose(double noiseStep) {
        tuning.jumps().draw(random, candidate.point);
        mixNoise(noiseStep);
        candidateLevel = evaluate();
        candidateProposal = candidate.isFeasible() ? tuning.jumps().logDensity(candidate.point) : 0;
        return lastLogWeight();
    }

    /**
     * Steps the unknowns with the noise held, so that the path follows them. Lengths vary widely, to suit both a narrow
     * peak beside the edge of collapse and a long thin tail.
     */
    double walk() {
        System.arraycopy(current.point, 0, candidate.point, 0, current.point.length);
        System.arraycopy(current.noise, 0, candidate.noise, 0, current.noise.length);
        double length = tuning.walkScale() * Math.exp(random.nextGaussian());
        tuning.jumps().shape().addStep(length, Densities.noise(current.point.length, random), candidate.point);
        double newLevel = evaluate();
        return decide(newLevel - level, newLevel, Double.NaN);
    }

    /** Renews part of the noise with the unknowns held, which frees a path that the guide seldom draws. */
    double stir() {
        if (current.noise.length == 0) {
            return 1;
        }
        System.arraycopy(current.point, 0, candidate.point, 0, current.point.length);
        mixNoise(tuning.noiseStep() * Math.min(1, 1.5 * random.nextDouble()));
        double newLevel = evaluate();
        return decide(newLevel - level, newLevel, logProposal);
    }

    /** Steps each state in turn. This suits only the posterior, or that times a function of the unknowns. */
    void comb() {
        candidate.copyFrom(current);
        comb.apply(candidate, random);
        paths.recover(candidate);
        // A restored chain has only the point and the noise, so the rest must follow from them to the last bit.
        double newLevel = evaluate();
        decide(candidate.isFeasible() ? 0 : Double.NEGATIVE_INFINITY, newLevel, Double.NaN);
    }

    /** A Crank-Nicolson step (Cotter, Roberts, Stuart and White 2013), which leaves a standard normal invariant. */
    private void mixNoise(double step) {
        double kept = Math.sqrt(1 - step * step);
        for (int i = 0; i < current.noise.length; i++) {
            candidate.noise[i] = kept * current.noise[i] + step * random.nextGaussian();
        }
    }

    private double evaluate() {
        paths.complete(candidate);
        return candidate.isFeasible() ? target.applyAsDouble(candidate) : Double.NEGATIVE_INFINITY;
    }

    private double decide(double logRatio, double newLevel, double newProposal) {
        double chance = logRatio >= 0 ? 1 : logRatio < 0 ? Math.exp(logRatio) : 0;
        if (random.nextDouble() < chance) {
            Particle old = current;
            current = candidate;
            candidate = old;
            level = newLevel;
            logProposal = newProposal;
        }
        return chance;
    }
}
