/**
 * Distributions of vectors and matrices, and of outcomes whose probabilities are a vector. Start at {@link
 * io.mcmc.math.multivariate.Multivariate}.
 */
package io.mcmc.math.multivariate;
