package io.mcmc.testkit;

import io.mcmc.api.Options;
import io.mcmc.api.Proposal;
import io.mcmc.math.random.RandomStream;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Checks of a proposal, on a normal density that is neither centred nor round. */
final class ProposalChecks {
    private static final double[] MEANS = {0.7, -0.4, 0.2};
    private static final double[] SDS = {0.8, 1.3, 1};
    private static final int WARM_UP = 1000;
    private static final int WALKERS = 10_000;
    private static final int STEPS = 20;

    private final Proposal proposal;
    private final Options options;

    ProposalChecks(Proposal proposal, Options options) {
        this.proposal = proposal;
        this.options = options;
    }

    void deterministic() {
        double[][] expected = path(warm(MEANS.length, 1));
        Proposal.Proposer again = warm(MEANS.length, 1);
        path(warm(MEANS.length, 2));
        if (!Arrays.deepEquals(expected, path(again))) {
            throw new Check.Fault("One seed gives different candidates. Take all randomness from the generator that is"
                    + " handed in, and share no state between proposers.");
        }
    }

    void savedState() {
        Proposal.Proposer used = warm(MEANS.length, 1);
        path(used);
        Proposal.Proposer fresh = proposal.newProposer(MEANS.length, options);
        if (used instanceof Proposal.Adaptive saved && fresh instanceof Proposal.Adaptive restored) {
            Saved.copy(saved::save, restored::restore);
        }
        if (!Arrays.deepEquals(path(used), path(fresh))) {
            throw new Check.Fault("A resumed chain would get other candidates. A proposer with any state must be"
                    + " Adaptive, and save all of it.");
        }
    }

    /** Walkers that start as exact draws stay exact draws if, and only if, the ratio is right. */
    void hastingsRatio() {
        for (int dimension : new int[] {1, MEANS.length}) {
            Proposal.Proposer proposer = warm(dimension, 1);
            RandomGenerator random = RandomStream.of(1, 3);
            double[][] sums = new double[dimension][2];
            double accepted = 0;
            for (int walker = 0; walker < WALKERS; walker++) {
                double[] point = exactDraw(dimension, random);
                for (int i = 0; i < STEPS; i++) {
                    accepted += step(proposer, point, random);
                }
                for (int axis = 0; axis < dimension; axis++) {
                    double z = (point[axis] - MEANS[axis]) / SDS[axis];
                    sums[axis][0] += z;
                    sums[axis][1] += (z * z - 1) / Math.sqrt(2);
                }
            }
            if (accepted < WALKERS / 10.0) {
                throw new Check.Fault("Hardly any candidate is accepted, even on a normal density.");
            }
            requireUnmoved(sums);
        }
    }

    private static void requireUnmoved(double[][] sums) {
        for (double[] axis : sums) {
            for (int moment = 0; moment < 2; moment++) {
                double score = axis[moment] / Math.sqrt(WALKERS);
                if (!(Math.abs(score) < Fits.limit(2 * (1 + MEANS.length)))) {
                    throw new Check.Fault("The chain moves a normal density's " + (moment == 0 ? "mean" : "variance")
                            + " by " + Math.round(score) + " standard errors. propose must return"
                            + " log q(current | candidate) - log q(candidate | current).");
                }
            }
        }
    }

    private Proposal.Proposer warm(int dimension, int stream) {
        Proposal.Proposer proposer = proposal.newProposer(dimension, options);
        RandomGenerator random = RandomStream.of(1, stream);
        double[] point = exactDraw(dimension, random);
        for (int i = 0; i < WARM_UP && proposer instanceof Proposal.Adaptive adaptive; i++) {
            double acceptance = step(proposer, point, random);
            adaptive.adapt(point.clone(), acceptance);
        }
        return proposer;
    }

    private static double[][] path(Proposal.Proposer proposer) {
        RandomGenerator random = RandomStream.of(1, 4);
        double[] point = exactDraw(MEANS.length, random);
        double[][] path = new double[5 * STEPS + 1][];
        for (int i = 0; i < path.length; i++) {
            step(proposer, point, random);
            path[i] = point.clone();
        }
        return path;
    }

    /** Returns the chance that the step had of being accepted. */
    private static double step(Proposal.Proposer proposer, double[] point, RandomGenerator random) {
        double[] current = point.clone();
        double[] candidate = new double[point.length];
        Arrays.fill(candidate, Double.NaN);
        double logRatio = proposer.propose(current, candidate, random) + logDensity(candidate) - logDensity(point);
        if (Double.isNaN(logRatio) || !Arrays.equals(current, point)) {
            throw new Check.Fault("propose must fill the whole candidate, return a number and leave 'current' alone.");
        }
        double chance = Math.min(1, Math.exp(logRatio));
        if (random.nextDouble() < chance) {
            System.arraycopy(candidate, 0, point, 0, point.length);
        }
        return chance;
    }

    private static double[] exactDraw(int dimension, RandomGenerator random) {
        double[] point = new double[dimension];
        Arrays.setAll(point, axis -> random.nextGaussian(MEANS[axis], SDS[axis]));
        return point;
    }

    private static double logDensity(double[] point) {
        double sum = 0;
        for (int axis = 0; axis < point.length; axis++) {
            double z = (point[axis] - MEANS[axis]) / SDS[axis];
            sum -= z * z / 2;
        }
        return sum;
    }
}
