package io.mcmc.sampling.move;

import io.mcmc.api.Gradient;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.geometry.Ellipse;

/** Follows Hamilton's equations by kicks and drifts, each of which is reversible and keeps volume. */
final class Integrator {
    private final Gradient density;
    private final double[] gradient;
    private Ellipse metric;
    private long gradients;

    Integrator(Gradient density, Ellipse metric) {
        this.density = density;
        this.metric = metric;
        gradient = new double[metric.dimension()];
    }

    /** Forces that were evaluated before are out of date afterwards. */
    void use(Ellipse newMetric) {
        metric = newMetric;
    }

    /** How many gradients have been evaluated. */
    long gradients() {
        return gradients;
    }

    /** Finds the density and the force at a phase's point. */
    void evaluate(Phase phase) {
        gradients++;
        phase.logDensity = Densities.at(density, phase.point, gradient);
        metric.standardiseGradient(gradient, phase.force);
    }

    /** One leapfrog step. The two phases may be the same. */
    void leapfrog(Phase from, double step, Phase to) {
        kick(from, step / 2, to);
        if (from != to) {
            System.arraycopy(from.point, 0, to.point, 0, gradient.length);
        }
        metric.addStep(step, to.momentum, to.point);
        evaluate(to);
        kick(to, step / 2, to);
    }

    private static void kick(Phase from, double time, Phase to) {
        for (int i = 0; i < from.force.length; i++) {
            to.momentum[i] = from.momentum[i] + time * from.force[i];
        }
    }
}
