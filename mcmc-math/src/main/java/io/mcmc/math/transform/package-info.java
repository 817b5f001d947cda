/**
 * Maps from unbounded coordinates onto constrained vectors and matrices, in plain doubles. Hand-written samplers call
 * them directly, and {@code Constraints} puts them in the model graph. Start at {@link io.mcmc.math.transform.Transform}.
 */
package io.mcmc.math.transform;
