package io.mcmc.api;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.random.RandomGenerator;

/** The service that adds a Metropolis-Hastings proposal, which users select with {@code --sampler} for any target. */
public interface Proposal extends Plugin {
    /** A proposer for one chain. It moves in unconstrained coordinates, so every point of real space is legal. */
    Proposer newProposer(int dimension, Options options);

    /** One chain's proposal distribution, used by one thread at a time. */
    interface Proposer {
        /** Writes a candidate, and returns log q(current | candidate) - log q(candidate | current). */
        double propose(double[] current, double[] candidate, RandomGenerator random);
    }

    /** A proposer that learns during warm-up, and so has a state to store. */
    interface Adaptive extends Proposer {
        /** Called after each warm-up step and never later, with the chain's point and the step's chance of acceptance. */
        void adapt(double[] point, double acceptance);

        void save(DataOutput out) throws IOException;

        void restore(DataInput in) throws IOException;
    }
}
