package io.mcmc.models.latent.modes;

import java.util.Arrays;

/**
 * A mode's posterior mass, by bridge sampling between the posterior and the mode's {@link Basin}.
 *
 * @param log up to a constant that all modes share
 * @param doubt how far that may be out
 * @param overlap from 0 to 1/2, about half the rate at which draws of the basin are accepted within the mode
 */
record Mass(double log, double doubt, double overlap) {
    private static final int BISECTIONS = 60;

    /** Takes the log ratios of the posterior to the basin, at equally many draws of each. */
    static Mass of(double[] atPosterior, double[] atBasin) {
        double lowest = Arrays.stream(atPosterior).min().orElseThrow();
        double highest = Arrays.stream(atBasin).max().orElseThrow();
        if (highest < lowest) {
            // The mass lies between the two sets, which miss it on either side by much the same.
            return highest == Double.NEGATIVE_INFINITY
                    ? new Mass(lowest, Double.POSITIVE_INFINITY, 0)
                    : new Mass((lowest + highest) / 2, 2 + (lowest - highest) / 4, 0);
        }
        double low = lowest - 10;
        double high = highest + 10;
        for (int step = 0; step < BISECTIONS; step++) {
            double middle = (low + high) / 2;
            if (share(atBasin, middle) > 1 - share(atPosterior, middle)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        double overlap = share(atBasin, low);
        return new Mass(low, Math.min(2, 3 / Math.sqrt(overlap * atBasin.length)), overlap);
    }

    /** The mean chance that a draw came from the posterior, if that has the given log mass. */
    private static double share(double[] logRatios, double logMass) {
        return Arrays.stream(logRatios)
                .map(ratio -> 1 / (1 + Math.exp(logMass - ratio)))
                .average()
                .orElseThrow();
    }

    Mass withMoreDoubt(double more) {
        return new Mass(log, doubt + more, overlap);
    }

    /** Whether this may be more than a given share of another. */
    boolean mayExceed(double share, Mass other) {
        return log + doubt > other.log - other.doubt + Math.log(share);
    }
}
