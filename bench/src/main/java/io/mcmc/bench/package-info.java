/** Benchmarks. */
@org.jspecify.annotations.NullMarked
package io.mcmc.bench;
