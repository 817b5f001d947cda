/**
 * The model graph: a typed program of scalar operations, memory, loops and branches, whose data are known. Every way of
 * writing a model ends here. Start at {@link io.mcmc.math.graph.Graph}, which builds one.
 */
package io.mcmc.math.graph;
