package io.mcmc.sampling.move;

import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.StoredArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;

/**
 * Hamiltonian Monte Carlo (Neal 2011) for a model's own kernel. The density is needed only at a trajectory's end, so it
 * suits a posterior with a rough force that is much cheaper than its density. The metric is diagonal.
 */
public final class Hmc {
    private static final int MOST_STEPS = 100;
    private static final double FIRST_STEP_SIZE = 0.3;
    private static final double ACCEPTANCE = 0.8;

    private final Posterior posterior;
    private final BlendedScales scales;
    private final Integrator integrator;
    private final WarmUp warmUp = new WarmUp(FIRST_STEP_SIZE, ACCEPTANCE);
    private final Phase phase;
    private final RandomGenerator random;

    /** The counts of trajectories, of forces and of divergences, and the sum of acceptances, since the warm-up. */
    private final double[] totals = new double[4];

    /** What is sampled. */
    public interface Posterior {
        /** Leaves the walls aside. */
        double logPrior(double[] state);

        double logLikelihood(double[] state);

        /** Writes the gradient of the log density, or anything near it that depends on the state alone. */
        void force(double[] state, double[] force);
    }

    /**
     * What is known of the coordinates beforehand.
     *
     * @param roughSds 0 for one that is fixed
     * @param alike sets that a symmetry mixes; each gets one scale, which then suits every orientation
     * @param firstWatched trajectories are made long enough for the coordinates from this one on to mix
     */
    public record Geometry(double[] roughSds, List<int[]> alike, int firstWatched, Walls walls) {}

    public Hmc(Posterior posterior, Geometry geometry, RandomGenerator random) {
        this.posterior = posterior;
        this.random = random;
        scales = new BlendedScales(geometry);
        phase = new Phase(geometry.roughSds().length);
        Integrator.Force rough = (point, force) -> {
            posterior.force(point, force);
            return Double.NaN;
        };
        integrator = new Integrator(rough, geometry.walls(), metric());
    }

    private Ellipse metric() {
        return Ellipse.diagonal(new double[phase.point.length], scales.values());
    }

    /** Lets the next so many trajectories adapt. */
    public void beginWarmUp(int trajectories) {
        warmUp.begin(trajectories, new Windows(trajectories - trajectories / 4, Windows.FIRST, true));
    }

    /** Whether the spread of the draws is being measured, which a leap to another mode would spoil. */
    public boolean isMeasuring() {
        return warmUp.windows().isOpen() && !warmUp.windows().isApproaching();
    }

    /** Shortens each coordinate's steps to what suits another mode too, and lengthens the trajectories to make up. */
    public void suitAlso(Hmc other) {
        scales.suitAlso(other.scales, other.warmUp.stepSize() / warmUp.stepSize());
        integrator.use(metric());
    }

    /** Runs one trajectory from a state with the given log likelihood, and returns that of the new state. */
    public double step(double[] state, double logLikelihood) {
        double size = warmUp.stepSize() * random.nextDouble(0.6, 1.2);
        int steps = (int) Math.max(1, Math.min(MOST_STEPS, Math.round(scales.duration(random) / size)));
        System.arraycopy(state, 0, phase.point, 0, state.length);
        drawMomentum();
        phase.logDensity = posterior.logPrior(state) + logLikelihood;
        double before = phase.energy();
        integrator.twoStage(phase, size, steps, this::observeForce);
        double proposed = posterior.logLikelihood(phase.point);
        phase.logDensity = posterior.logPrior(phase.point) + proposed;
        double error = phase.energy() - before;
        boolean diverged = !(error < Trajectory.DIVERGENCE);
        double acceptance = diverged ? 0 : Math.min(1, Math.exp(-error));
        boolean accepted = random.nextDouble() < acceptance;
        if (accepted) {
            System.arraycopy(phase.point, 0, state, 0, state.length);
        }
        if (warmUp.isAdapting()) {
            adapt(state, acceptance);
        } else {
            totals[0]++;
            totals[1] += 2 * steps;
            totals[2] += diverged ? 1 : 0;
            totals[3] += acceptance;
        }
        return accepted ? proposed : logLikelihood;
    }

    /** Fixed coordinates are reset too, since a divergence may have left NaN there. */
    private void drawMomentum() {
        double[] values = scales.values();
        for (int i = 0; i < values.length; i++) {
            phase.momentum[i] = values[i] > 0 ? random.nextGaussian() : 0;
        }
    }

    private void observeForce(double[] force) {
        if (warmUp.isAdapting()) {
            scales.observeForce(force);
        }
    }

    private void adapt(double[] state, double acceptance) {
        scales.observeTrajectory(state, acceptance);
        // The forces of the approach from the start say nothing about the posterior.
        boolean telling = isMeasuring();
        if (warmUp.observe(acceptance)) {
            if (telling) {
                scales.learn(!isMeasuring());
                integrator.use(metric());
            }
            scales.openWindow();
        }
    }

    /** See {@link io.mcmc.api.Kernel#statistics}. */
    public Map<String, Double> statistics() {
        double count = Math.max(1, totals[0]);
        return new TreeMap<>(Map.of(
                "acceptance",
                totals[3] / count,
                "divergences",
                totals[2],
                "gradients_per_draw",
                totals[1] / count,
                "step_size",
                warmUp.stepSize()));
    }

    /** Writes the state after warm-up. */
    public void save(DataOutput out) throws IOException {
        StoredArrays.write(out, totals);
        scales.save(out);
        warmUp.save(out);
    }

    public void restore(DataInput in) throws IOException {
        StoredArrays.read(in, totals);
        scales.restore(in);
        warmUp.restore(in);
        integrator.use(metric());
    }
}
