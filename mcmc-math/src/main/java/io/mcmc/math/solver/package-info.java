/**
 * Differential equations, roots and integrals of functions written against {@code Var}s, with derivatives in their
 * parameters. Start at {@link io.mcmc.math.solver.Ode}.
 */
package io.mcmc.math.solver;
