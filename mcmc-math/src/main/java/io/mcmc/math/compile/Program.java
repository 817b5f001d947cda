package io.mcmc.math.compile;

import io.mcmc.math.graph.Graph;
import org.jspecify.annotations.Nullable;

/** A graph that is ready to run, from any number of threads. Each gets storage of its own at its first call. */
public final class Program {
    private final Code code;
    private final ThreadLocal<Workspace> workspaces;

    /** Serves every thread where the code only reads it, which spares a small model the look-up. */
    private final @Nullable Workspace shared;

    Program(Graph graph, Code code, boolean writesWorkspace) {
        this.code = code;
        workspaces = ThreadLocal.withInitial(() -> new Workspace(graph));
        shared = writesWorkspace ? null : new Workspace(graph);
    }

    /** Runs the graph, and returns its log density. */
    public double run(double[] input, double[] output) {
        Workspace workspace = shared != null ? shared : workspaces.get();
        while (true) {
            try {
                return code.run(workspace, input, output);
            } catch (Workspace.Overflow full) {
                workspace.enlarge(full);
            }
        }
    }
}
