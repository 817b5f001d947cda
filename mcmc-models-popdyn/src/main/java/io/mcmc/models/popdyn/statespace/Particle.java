package io.mcmc.models.popdyn.statespace;

/** One state of a chain: the unknowns' coordinates and standard normal noise, and what a guide makes of them. */
final class Particle {
    /** The unknowns' coordinates, and then the level if the guide has one. */
    final double[] point;

    /** First for the offsets, then for the states. */
    final double[] noise;

    final double[] values;
    final double[] path;
    final double[] offsets;

    /** The log of the joint density over that with which the guide draws the offsets and path. */
    double logWeight = Double.NEGATIVE_INFINITY;

    Particle(int dimension, int unknowns, int noises, int states, int series) {
        point = new double[dimension];
        values = new double[unknowns];
        noise = new double[noises];
        path = new double[states];
        offsets = new double[series];
    }

    void copyFrom(Particle other) {
        System.arraycopy(other.point, 0, point, 0, point.length);
        System.arraycopy(other.values, 0, values, 0, values.length);
        System.arraycopy(other.noise, 0, noise, 0, noise.length);
        System.arraycopy(other.path, 0, path, 0, path.length);
        System.arraycopy(other.offsets, 0, offsets, 0, offsets.length);
        logWeight = other.logWeight;
    }

    boolean isFeasible() {
        return logWeight > Double.NEGATIVE_INFINITY;
    }

    /** Writes the model's parameters. */
    void write(StateSpace space, double[] parameters) {
        System.arraycopy(values, 0, parameters, 0, values.length);
        space.write(path, offsets, parameters);
    }
}
