package io.mcmc.sampling.move;

import io.mcmc.math.linalg.Matrices;

/** A point with a momentum. The momentum and the force are in the metric's standard coordinates. */
final class Phase {
    final double[] point;
    final double[] force;
    final double[] momentum;
    double logDensity;

    Phase(int dimension) {
        point = new double[dimension];
        force = new double[dimension];
        momentum = new double[dimension];
    }

    /** Takes all of another phase but its momentum. */
    void moveTo(Phase other) {
        System.arraycopy(other.point, 0, point, 0, point.length);
        System.arraycopy(other.force, 0, force, 0, point.length);
        logDensity = other.logDensity;
    }

    double energy() {
        return Matrices.dot(momentum, momentum) / 2 - logDensity;
    }
}
