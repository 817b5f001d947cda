package io.mcmc.sampling.move;

import io.mcmc.api.Density;
import io.mcmc.api.Proposal;
import io.mcmc.sampling.geometry.Densities;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.random.RandomGenerator;

/** The Metropolis-Hastings step for any proposal. */
public final class MetropolisHastings implements Move {
    private final Density density;
    private final Proposal.Proposer proposer;
    private final RandomGenerator random;
    private final double[] candidate;
    private double logDensity;
    private int warmUpLeft;
    private long steps;
    private long accepted;

    public MetropolisHastings(Density density, int dimension, Proposal.Proposer proposer, RandomGenerator random) {
        this.density = density;
        this.proposer = proposer;
        this.random = random;
        candidate = new double[dimension];
    }

    @Override
    public int warmUpLength() {
        return (int) Math.min(200_000, 4000 + 40L * candidate.length * candidate.length);
    }

    @Override
    public void beginWarmUp(int length) {
        warmUpLeft = length;
    }

    @Override
    public void refresh(double[] point) {
        logDensity = Densities.at(density, point);
    }

    @Override
    public void step(double[] point) {
        double logHastings = proposer.propose(point, candidate, random);
        double proposed = Densities.at(density, candidate);
        double logRatio = proposed - logDensity + logHastings;
        boolean accept = logRatio > -random.nextExponential();
        if (accept) {
            System.arraycopy(candidate, 0, point, 0, point.length);
            logDensity = proposed;
        }
        if (warmUpLeft == 0) {
            steps++;
            accepted += accept ? 1 : 0;
            return;
        }
        warmUpLeft--;
        if (proposer instanceof Proposal.Adaptive adaptive) {
            adaptive.adapt(point, Double.isNaN(logRatio) ? 0 : Math.min(1, Math.exp(logRatio)));
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeLong(steps);
        out.writeLong(accepted);
        if (proposer instanceof Proposal.Adaptive adaptive) {
            adaptive.save(out);
        }
    }

    @Override
    public void restore(DataInput in) throws IOException {
        steps = in.readLong();
        accepted = in.readLong();
        if (proposer instanceof Proposal.Adaptive adaptive) {
            adaptive.restore(in);
        }
    }

    @Override
    public Map<String, Double> statistics() {
        return Map.of("acceptance", (double) accepted / steps);
    }
}
