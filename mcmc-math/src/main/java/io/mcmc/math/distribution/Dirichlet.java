package io.mcmc.math.distribution;

import java.util.random.RandomGenerator;
import org.apache.commons.numbers.gamma.LogGamma;

/** The Dirichlet distribution of K shares that sum to 1. Its density is over the first K - 1 of them. */
public final class Dirichlet {
    private static final double SUM_TOLERANCE = 1e-9;

    private final double[] concentrations;
    private final double logNormaliser;

    public Dirichlet(double... concentrations) {
        if (concentrations.length < 2) {
            throw new IllegalArgumentException("a Dirichlet distribution needs at least 2 categories");
        }
        this.concentrations = concentrations.clone();
        double total = 0;
        double logGammas = 0;
        for (double concentration : concentrations) {
            total += Checks.above(0, concentration, "a concentration");
            logGammas += LogGamma.value(concentration);
        }
        logNormaliser = logGammas - LogGamma.value(total);
    }

    /** The logarithm of the multivariate beta function of the concentrations. */
    public double logNormaliser() {
        return logNormaliser;
    }

    /** The log density; negative infinity off the simplex. */
    public double logDensity(double[] shares) {
        if (shares.length != concentrations.length) {
            throw new IllegalArgumentException(shares.length + " shares for " + concentrations.length + " categories");
        }
        double total = 0;
        double logDensity = -logNormaliser;
        for (int k = 0; k < shares.length; k++) {
            if (shares[k] < 0) {
                return Double.NEGATIVE_INFINITY;
            }
            total += shares[k];
            logDensity += concentrations[k] == 1 ? 0 : (concentrations[k] - 1) * Math.log(shares[k]);
        }
        return Math.abs(total - 1) > SUM_TOLERANCE ? Double.NEGATIVE_INFINITY : logDensity;
    }

    /** Writes a draw to the start of an array. It works in logs, so tiny concentrations cannot all underflow. */
    public void sample(RandomGenerator random, double[] shares) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < concentrations.length; k++) {
            shares[k] = Variates.logGamma(random, concentrations[k]);
            largest = Math.max(largest, shares[k]);
        }
        double total = 0;
        for (int k = 0; k < concentrations.length; k++) {
            shares[k] = Math.exp(shares[k] - largest);
            total += shares[k];
        }
        for (int k = 0; k < concentrations.length; k++) {
            shares[k] /= total;
        }
    }
}
