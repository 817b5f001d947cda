package io.mcmc.math.prior;

import io.mcmc.api.Support;
import java.util.random.RandomGenerator;

/** A continuous distribution before any truncation. Tails are in logs, and either can be asked for, to keep digits. */
interface Law {
    Support support();

    /** Asked only inside the support, as {@link #slope} and {@link #logTail} are. */
    double logDensity(double x);

    double slope(double x);

    /** The log probability above or below a point; negative infinity if it is too small to give accurately. */
    double logTail(double x, boolean above);

    /** The inverse of {@link #logTail}. */
    double quantile(double logTail, boolean above);

    double sample(RandomGenerator random);
}
