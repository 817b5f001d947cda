package io.mcmc.models.popdyn.statespace;

import io.mcmc.sampling.independence.LogWeights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/**
 * Shares the posterior out among basins. At each value of the unknowns, a basin owns a fraction in proportion to its
 * proposal's density there. The fractions sum to 1, so a chain over pairs of basin and state has the exact posterior as
 * its margin, however the basins overlap and whatever their shares.
 *
 * @param shares how often each basin is proposed
 * @param logMasses an estimate of the integral of each one's part
 */
record Partition(List<Basin> basins, double[] shares, double[] logMasses) {
    /** A part below this share of the whole is dropped. No run of a practical length would have a draw from it. */
    static final double NEGLIGIBLE = 1e-6;

    /** The masses are rough, so this much of the proposals is spread evenly. */
    private static final double EVEN_SHARE = 0.2;

    private static final int PILOT_DRAWS = 400;
    private static final int PILOT_ROUNDS = 3;

    /** One basin, whose mass is not estimated. */
    static Partition whole(Basin basin) {
        return new Partition(List.of(basin), new double[] {1}, new double[1]);
    }

    /** Weighs basins by importance sampling, and keeps those that matter. */
    static Partition weighed(List<Basin> basins, RandomGenerator random) {
        Partition partition = byMass(basins, new double[basins.size()]);
        for (int round = 0; round < (basins.size() == 1 ? 1 : PILOT_ROUNDS); round++) {
            double[] logMasses = new double[partition.size()];
            for (int k = 0; k < logMasses.length; k++) {
                Walker walker = partition.newWalker(k, random);
                double[] logWeights = new double[PILOT_DRAWS];
                Arrays.setAll(logWeights, any -> walker.offer());
                logMasses[k] = LogWeights.total(logWeights) - Math.log(PILOT_DRAWS);
            }
            partition = Double.isFinite(LogWeights.total(logMasses)) ? byMass(basins, logMasses) : partition;
        }
        return partition;
    }

    private static Partition byMass(List<Basin> basins, double[] logMasses) {
        double[] shares = LogWeights.shares(logMasses);
        Arrays.setAll(shares, k -> (1 - EVEN_SHARE) * shares[k] + EVEN_SHARE / shares.length);
        return new Partition(List.copyOf(basins), shares, logMasses);
    }

    Partition withoutNegligible() {
        double[] masses = masses();
        List<Basin> kept = new ArrayList<>();
        double[] keptMasses = new double[size()];
        for (int k = 0; k < masses.length; k++) {
            if (masses[k] >= NEGLIGIBLE) {
                keptMasses[kept.size()] = logMasses[k];
                kept.add(basins.get(k));
            }
        }
        return byMass(kept, Arrays.copyOf(keptMasses, kept.size()));
    }

    int size() {
        return basins.size();
    }

    /** The estimated share of the posterior in each basin. */
    double[] masses() {
        return LogWeights.shares(logMasses);
    }

    Basin heaviest() {
        return basins.get(largest(logMasses));
    }

    /** The basin that owns most at these values of the unknowns. */
    int owner(double[] values) {
        return largest(logClaims(values));
    }

    private static int largest(double[] numbers) {
        int largest = 0;
        for (int k = 1; k < numbers.length; k++) {
            largest = numbers[k] > numbers[largest] ? k : largest;
        }
        return largest;
    }

    double[] logClaims(double[] values) {
        double[] logClaims = new double[size()];
        for (int k = 0; k < logClaims.length; k++) {
            logClaims[k] = Math.log(shares[k]) + basins.get(k).logClaim(values);
        }
        return logClaims;
    }

    /** A walker over one basin's part of the posterior. */
    Walker newWalker(int basin, RandomGenerator random) {
        ToDoubleFunction<Particle> target = size() == 1
                ? particle -> particle.logWeight
                : particle -> particle.logWeight + logFraction(basin, particle.values);
        return new Walker(basins.get(basin).tuning(), target, random);
    }

    private double logFraction(int basin, double[] values) {
        double[] logClaims = logClaims(values);
        return Double.isFinite(logClaims[basin])
                ? logClaims[basin] - LogWeights.total(logClaims)
                : Double.NEGATIVE_INFINITY;
    }
}
