/** The catalogue of constraints on parameters. Start at {@link io.mcmc.math.constraint.Constraints}. */
package io.mcmc.math.constraint;
