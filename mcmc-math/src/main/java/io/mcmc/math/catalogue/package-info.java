/**
 * The univariate distributions, each written once for priors, models and expressions, and the special functions that they
 * need. Start at {@link io.mcmc.math.catalogue.Univariate}; {@code Entry} says what each distribution's file holds.
 */
package io.mcmc.math.catalogue;
