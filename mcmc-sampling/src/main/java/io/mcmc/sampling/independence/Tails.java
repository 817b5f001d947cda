package io.mcmc.sampling.independence;

import io.mcmc.api.Density;
import io.mcmc.api.Workers;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Elementary;
import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.StoredArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.random.RandomGenerator;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * The standard form of a proposal: a mixture of a normal, a mild t, a t with 4 degrees of freedom, and a normal that is
 * stretched along one axis at random. The last two always keep a share, which bounds the importance weights. The
 * stretched part is for one long tail among many short ones, as a rare factor level gives, where a t in many dimensions
 * almost never goes.
 */
final class Tails {
    private static final int NORMAL = 0;
    private static final int MILD = 1;
    private static final int HEAVY = 2;
    private static final int STRETCHED = 3;
    private static final double STRETCH = 3;
    private static final int PARTS = 4;

    private final int dimension;
    private final double[] shares;
    private final double[] axisShares;
    private final double[] constants = new double[PARTS];

    Tails(int dimension) {
        this(defended(dimension, new double[] {0.9, 0.1, 0, 0}), LogWeights.shares(new double[dimension]));
    }

    /** Sets aside the shares that the defensive parts always have. The t costs less in few dimensions, and gets more. */
    private static double[] defended(int dimension, double[] shares) {
        double heavy = 0.02 + 0.7 / (dimension + 1);
        double stretched = 0.05;
        double[] defended =
                Matrices.scaled((1 - heavy - stretched) / Kernels.scalar().sum(shares, PARTS), shares);
        defended[HEAVY] += heavy;
        defended[STRETCHED] += stretched;
        return defended;
    }

    private Tails(double[] shares, double[] axisShares) {
        dimension = axisShares.length;
        this.axisShares = axisShares;
        this.shares = shares;
        constants[NORMAL] = -dimension * StandardNormal.LOG_NORMALISER;
        constants[STRETCHED] = constants[NORMAL] - Elementary.log(STRETCH);
        for (int part = MILD; part <= HEAVY; part++) {
            double freedom = freedom(part);
            constants[part] = LogGamma.value((freedom + dimension) / 2)
                    - LogGamma.value(freedom / 2)
                    - dimension * Elementary.log(freedom * Math.PI) / 2;
        }
        for (int part = 0; part < constants.length; part++) {
            constants[part] += Elementary.log(shares[part]);
        }
    }

    private double freedom(int part) {
        return part == HEAVY ? 4 : 10 + dimension;
    }

    double[] draw(RandomGenerator random) {
        double[] z = Densities.noise(dimension, random);
        int part = LogWeights.pick(shares, random);
        if (part == STRETCHED) {
            z[LogWeights.pick(axisShares, random)] *= STRETCH;
        } else if (part != NORMAL) {
            double half = freedom(part) / 2;
            return Matrices.scaled(Math.sqrt(half / Variates.gamma(random, half)), z);
        }
        return z;
    }

    double logDensity(double[] z) {
        return LogWeights.total(logParts(z));
    }

    private double[] logParts(double[] z) {
        double square = 0;
        double largest = 0;
        for (double each : z) {
            square += each * each;
            largest = Math.max(largest, each * each);
        }
        double relief = (1 - 1 / (STRETCH * STRETCH)) / 2;
        double axes = 0;
        for (int i = 0; i < dimension; i++) {
            axes += axisShares[i] * Elementary.exp(relief * (z[i] * z[i] - largest));
        }
        double[] parts = constants.clone();
        parts[NORMAL] -= square / 2;
        parts[STRETCHED] += relief * largest + Elementary.log(axes) - square / 2;
        for (int part = MILD; part <= HEAVY; part++) {
            parts[part] -= (freedom(part) + dimension) / 2 * Elementary.log(1 + square / freedom(part));
        }
        return parts;
    }

    /** The shares that suit weighted points better, by some steps of EM. The weights sum to 1. */
    Tails refitted(double[][] standardPoints, double[] weights) {
        double[][] memberships = new double[weights.length][];
        for (int i = 0; i < weights.length; i++) {
            memberships[i] = LogWeights.shares(logParts(standardPoints[i]));
        }
        double[] gains = {1, 1, 1, 1};
        double[] fitted = shares;
        for (int step = 0; step < 4; step++) {
            fitted = new double[PARTS];
            for (int i = 0; i < weights.length; i++) {
                double share = weights[i] == 0 ? 0 : weights[i] / Matrices.dot(memberships[i], gains);
                for (int part = 0; part < fitted.length; part++) {
                    fitted[part] += share * memberships[i][part] * gains[part];
                }
            }

            for (int part = 0; part < fitted.length; part++) {
                gains[part] = shares[part] == 0 ? 0 : fitted[part] / shares[part];
            }
        }
        return new Tails(defended(dimension, fitted), axisShares);
    }

    /** Stretches each axis as often as the target is high 4 standard deviations out, where a pilot seldom looks. */
    Tails aimed(Density target, Ellipse ellipse, Workers workers) {
        double[][] axes = Matrices.identity(dimension);
        double[][] probes = new double[2 * dimension][];
        for (int i = 0; i < probes.length; i++) {
            probes[i] = ellipse.pointAt(i % 2 == 0 ? 4 : -4, axes[i / 2]);
        }
        double[] heights = LogWeights.shares(Densities.atAll(target, probes, workers));
        double[] aimed = new double[dimension];
        for (int i = 0; i < dimension; i++) {
            aimed[i] = heights[2 * i] + heights[2 * i + 1] + 0.25 / dimension;
        }
        return new Tails(shares, Matrices.scaled(1 / Kernels.scalar().sum(aimed, dimension), aimed));
    }

    void save(DataOutput out) throws IOException {
        StoredArrays.write(out, shares);
        StoredArrays.write(out, axisShares);
    }

    static Tails restore(DataInput in, int dimension) throws IOException {
        return new Tails(StoredArrays.read(in, new double[PARTS]), StoredArrays.read(in, new double[dimension]));
    }
}
