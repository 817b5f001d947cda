package io.mcmc.math.compile;

import io.mcmc.math.graph.Graph;

/** A graph that is ready to run, from any number of threads. Each gets storage of its own at its first call. */
public final class Program {
    private final Code code;
    private final ThreadLocal<Workspace> workspaces;

    Program(Graph graph, Code code) {
        this.code = code;
        workspaces = ThreadLocal.withInitial(() -> new Workspace(graph));
    }

    /** Runs the graph, and returns its log density. */
    public double run(double[] input, double[] output) {
        Workspace workspace = workspaces.get();
        while (true) {
            try {
                return code.run(workspace, input, output);
            } catch (Workspace.Overflow full) {
                workspace.enlarge(full);
            }
        }
    }
}
