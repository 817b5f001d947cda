/**
 * From a model graph to code that runs: the optimising passes and the reverse pass, each from graph to graph, then JVM
 * bytecode. Start at {@link io.mcmc.math.compile.Compiler}.
 */
package io.mcmc.math.compile;
