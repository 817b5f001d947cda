package io.mcmc.math.graph;

import java.util.List;

/** A function of reals that is written in the graph's own operations, so that the compiler sees into it. */
public interface Formula {
    /** Appends the function of some reals to a graph, and returns its value. */
    Node write(Graph graph, List<Node> operands);
}
