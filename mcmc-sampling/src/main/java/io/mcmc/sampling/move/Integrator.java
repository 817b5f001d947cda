package io.mcmc.sampling.move;

import io.mcmc.api.Gradient;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.geometry.Ellipse;
import java.util.function.Consumer;

/**
 * Follows Hamilton's equations by kicks and drifts. Each is reversible and keeps volume under any force that depends on
 * position alone, so a chain is exact as long as its accept step uses the exact density.
 */
final class Integrator {
    /** The outer drifts' share of a step of two kicks, which minimises the error (Blanes, Casas and Sanz-Serna 2014). */
    private static final double OUTER = 0.21178;

    private final Force force;
    private final Walls walls;
    private final double[] gradient;
    private final double[] velocity;
    private Ellipse metric;
    private Stretch stretch = Stretch.NONE;
    private long gradients;

    /** The gradient of a log density, or something near it. */
    interface Force {
        /** Writes the force, and returns the log density, or NaN if that is not found along with it. */
        double at(double[] point, double[] gradient);
    }

    Integrator(Gradient density, Ellipse metric) {
        this((point, out) -> Densities.at(density, point, out), Walls.NONE, metric);
    }

    Integrator(Force force, Walls walls, Ellipse metric) {
        this.force = force;
        this.walls = walls;
        this.metric = metric;
        gradient = new double[metric.dimension()];
        velocity = new double[metric.dimension()];
    }

    /** Forces that were evaluated before are out of date afterwards. */
    void use(Ellipse newMetric) {
        use(newMetric, Stretch.NONE);
    }

    /** The same with a low-rank part, which only {@link #leapfrog} can follow. */
    void use(Ellipse newMetric, Stretch newStretch) {
        metric = newMetric;
        stretch = newStretch;
    }

    /** How many gradients have been evaluated. */
    long gradients() {
        return gradients;
    }

    /** Finds the density and the force at a phase's point. */
    void evaluate(Phase phase) {
        gradients++;
        phase.logDensity = force.at(phase.point, gradient);
        metric.standardiseGradient(gradient, phase.force);
        stretch.apply(phase.force);
    }

    /** One leapfrog step. The two phases may be the same. */
    void leapfrog(Phase from, double step, Phase to) {
        kick(from, step / 2, to);
        if (from != to) {
            System.arraycopy(from.point, 0, to.point, 0, gradient.length);
        }
        drift(to, step);
        evaluate(to);
        kick(to, step / 2, to);
    }

    /**
     * Some steps of two kicks each. They begin and end with a drift, so no force is needed at either end, and the
     * phase's own density and force are out of date afterwards.
     *
     * @param observer is shown each gradient
     */
    void twoStage(Phase phase, double step, int count, Consumer<double[]> observer) {
        for (int kick = 0; kick < 2 * count; kick++) {
            drift(phase, step * (kick == 0 ? OUTER : kick % 2 == 0 ? 2 * OUTER : 1 - 2 * OUTER));
            gradients++;
            force.at(phase.point, gradient);
            metric.addKick(step / 2, gradient, phase.momentum);
            observer.accept(gradient);
        }
        drift(phase, step * OUTER);
    }

    /**
     * A leapfrog step whose drift is the exact flow of the metric's own normal distribution, which is a rotation.
     *
     * @param z the phase's standard coordinates, which are kept up to date
     */
    void split(Phase phase, double[] z, double angle) {
        double[] momentum = phase.momentum;
        double cosine = Math.cos(angle);
        double sine = Math.sin(angle);
        kickBeyondNormal(phase, z, angle / 2);
        for (int i = 0; i < z.length; i++) {
            double was = z[i];
            z[i] = cosine * was + sine * momentum[i];
            momentum[i] = cosine * momentum[i] - sine * was;
        }
        System.arraycopy(metric.pointAt(1, z), 0, phase.point, 0, z.length);
        evaluate(phase);
        kickBeyondNormal(phase, z, angle / 2);
    }

    private void drift(Phase phase, double time) {
        if (stretch.rank() == 0) {
            metric.addStep(time, phase.momentum, phase.point);
        } else {
            System.arraycopy(phase.momentum, 0, velocity, 0, velocity.length);
            stretch.apply(velocity);
            metric.addStep(time, velocity, phase.point);
        }
        walls.reflect(phase);
    }

    private static void kick(Phase from, double time, Phase to) {
        double[] before = from.momentum;
        double[] after = to.momentum;
        double[] force = from.force;
        for (int i = 0; i < force.length; i++) {
            after[i] = before[i] + time * force[i];
        }
    }

    private static void kickBeyondNormal(Phase phase, double[] z, double time) {
        for (int i = 0; i < z.length; i++) {
            phase.momentum[i] += time * (phase.force[i] + z[i]);
        }
    }
}
