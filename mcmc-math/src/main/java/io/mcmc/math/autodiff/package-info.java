/**
 * Models written in Java, as calculations on vectors that are lowered to the model graph and compiled. Start at {@link
 * io.mcmc.math.autodiff.TargetBuilder} and {@link io.mcmc.math.autodiff.Var}.
 */
package io.mcmc.math.autodiff;
