/**
 * Matrices whose elements may depend on parameters, with the derivatives of their products and factorisations. Start at
 * {@link io.mcmc.math.matrix.Matrix}.
 */
package io.mcmc.math.matrix;
