package io.mcmc.models.latent.sampler;

import io.mcmc.math.simd.Kernels;
import io.mcmc.models.latent.trait.Coefficients;
import io.mcmc.models.latent.trait.Evaluator;
import io.mcmc.sampling.geometry.StoredArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;

/**
 * Hamiltonian Monte Carlo (Neal 2011) with a rough force. Leapfrog is reversible and keeps volume under any force that
 * depends on position alone, so the chain is exact as long as the accept step uses the exact density. A sign constraint
 * is a wall that the trajectory bounces off.
 */
final class Hamiltonian {
    private static final int MOST_STEPS = 100;
    private static final double DIVERGENCE = 1000;

    /** The outer drifts' share of a step of two kicks, which minimises the error (Blanes, Casas and Sanz-Serna 2014). */
    private static final double OUTER = 0.21178;

    private final Evaluator evaluator;
    private final Coefficients prior;
    private final int[] walls;

    private final double[] position;
    private final double[] momentum;
    private final double[] force;
    private final Tuning tuning;
    private final RandomGenerator random;

    /** The counts of trajectories, of forces and of divergences, and the sum of acceptances, since the warm-up. */
    private final double[] totals = new double[4];

    Hamiltonian(Evaluator evaluator, Coefficients prior, Tuning tuning, RandomGenerator random) {
        this.evaluator = evaluator;
        this.prior = prior;
        this.tuning = tuning;
        this.random = random;
        walls = prior.walls();

        position = new double[tuning.scales().length];
        momentum = new double[position.length];
        force = new double[position.length];
    }

    /** Runs one trajectory from a state with the given log likelihood, and returns that of the new state. */
    double step(double[] state, double logLikelihood) {
        double size = tuning.stepSize() * random.nextDouble(0.6, 1.2);
        int steps = (int) Math.max(1, Math.min(MOST_STEPS, Math.round(tuning.duration(random) / size)));
        System.arraycopy(state, 0, position, 0, state.length);
        drawMomentum();
        double before = evaluator.logPrior(state) + logLikelihood - kineticEnergy();
        for (int kick = 0; kick < 2 * steps; kick++) {
            drift(size * (kick == 0 ? OUTER : kick % 2 == 0 ? 2 * OUTER : 1 - 2 * OUTER));
            evaluator.force(position, force);
            kick(size / 2);
            tuning.observeForce(force);
        }
        drift(size * OUTER);
        double proposed = evaluator.logLikelihood(position);
        double gain = evaluator.logPrior(position) + proposed - kineticEnergy() - before;
        double acceptance = gain > -DIVERGENCE ? Math.min(1, Math.exp(gain)) : 0;
        boolean accepted = random.nextDouble() < acceptance;
        if (tuning.isAdapting()) {
            tuning.observeTrajectory(accepted ? position : state, acceptance);
        } else {
            totals[0]++;
            totals[1] += 2 * steps;
            totals[2] += gain > -DIVERGENCE ? 0 : 1;
            totals[3] += acceptance;
        }
        if (!accepted) {
            return logLikelihood;
        }
        System.arraycopy(position, 0, state, 0, state.length);
        return proposed;
    }

    /** Fixed elements are reset too, since a divergence may have left NaN there. */
    private void drawMomentum() {
        double[] scales = tuning.scales();
        for (int i = 0; i < momentum.length; i++) {
            momentum[i] = scales[i] > 0 ? random.nextGaussian() : 0;
        }
    }

    private double kineticEnergy() {
        return 0.5 * Kernels.scalar().dot(momentum, momentum, momentum.length);
    }

    private void drift(double time) {
        addProducts(time, tuning.scales(), momentum, position);
        for (int place : walls) {
            if (!prior.allows(place, position[place])) {
                position[place] = 2 * prior.bound()[place] - position[place];
                momentum[place] = -momentum[place];
            }
        }
    }

    private void kick(double time) {
        addProducts(time, tuning.scales(), force, momentum);
    }

    private static void addProducts(double time, double[] scales, double[] rates, double[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] += time * scales[i] * rates[i];
        }
    }

    Map<String, Double> statistics() {
        double count = Math.max(1, totals[0]);
        return new TreeMap<>(Map.of(
                "acceptance",
                totals[3] / count,
                "divergences",
                totals[2],
                "gradients_per_draw",
                totals[1] / count,
                "step_size",
                tuning.stepSize()));
    }

    void save(DataOutput out) throws IOException {
        StoredArrays.write(out, totals);
        tuning.save(out);
    }

    void restore(DataInput in) throws IOException {
        StoredArrays.read(in, totals);
        tuning.restore(in);
    }
}
