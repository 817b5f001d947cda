package io.mcmc.math.compile;

/** A graph in a form that runs. */
interface Code {
    /** Returns the log density. */
    double run(Workspace workspace, double[] input, double[] output);
}
