package io.mcmc.api;

import java.util.List;
import java.util.random.RandomGenerator;

/** A proper distribution of one real quantity, normalised over its support. Its {@code toString} is for users. */
public interface Prior {
    /** The family's name as users type it, such as {@code normal}. */
    String family();

    /** The family's arguments, in the order that users type them. */
    List<Double> arguments();

    /** Where the density is positive, after any truncation. */
    Support support();

    /** The log density; negative infinity outside the support. */
    double logDensity(double x);

    /** The derivative of the log density, inside the support. */
    double slope(double x);

    /** The inverse of the distribution function. */
    double quantile(double probability);

    double sample(RandomGenerator random);
}
