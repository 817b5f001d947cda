package io.mcmc.models.popdyn.statespace;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The offsets' normal approximation, which a sweep fills as a precision matrix (lower half) and precision times mean. */
final class Offsets {
    final double[][] precision;
    final double[] pull;
    private final OffsetPrior[] priors;

    private final boolean hasLevel;
    private final double[] noise;
    private final double[] mirror;

    Offsets(Guide guide) {
        List<OffsetPrior> priors = guide.offsetPriors();
        hasLevel = guide.hasLevel();
        noise = new double[priors.size()];
        mirror = new double[priors.size()];
        this.priors = priors.toArray(OffsetPrior[]::new);
        pull = new double[priors.size()];
        precision = new double[pull.length][pull.length];
    }

    /** Forgets all readings. */
    void reset() {
        for (int j = 0; j < pull.length; j++) {
            Arrays.fill(precision[j], 0);
            precision[j][j] = priors[j].precision();
            pull[j] = priors[j].pull();
        }
    }

    void add(int series, double value, double weight) {
        precision[series][series] += weight;
        pull[series] += weight * value;
    }

    /** Writes the most likely offsets, each moved within its bounds, and returns false if rounding leaves none. */
    boolean fit(double[] offsets) {
        Optional<LowerTriangle> factor = LowerTriangle.cholesky(precision);
        if (factor.isEmpty()) {
            return false;
        }
        factor.get().solve(pull);
        double[][] rows = factor.get().rows();
        for (int j = pull.length - 1; j >= 0; j--) {
            offsets[j] = Math.max(priors[j].lower(), Math.min(priors[j].upper(), mean(rows, j, offsets)));
        }
        return true;
    }

    /**
     * Draws each offset given the later ones and within its prior's bounds, or recovers the noise that would have.
     * Returns the log of their prior's density over that of this draw.
     */
    double link(Particle particle, boolean recover) {
        Optional<LowerTriangle> factor = LowerTriangle.cholesky(precision);
        if (factor.isEmpty()) {
            return Double.NEGATIVE_INFINITY;
        }
        factor.get().solve(pull);
        double[][] rows = factor.get().rows();
        double[] offsets = particle.offsets;
        if (!recover) {
            takeNoise(particle, rows);
        }
        double logWeight =
                pull.length * StandardNormal.LOG_NORMALISER - factor.get().logDeterminant();
        for (int j = pull.length - 1; j >= 0; j--) {
            double mean = mean(rows, j, offsets);
            double root = rows[j][j];
            Truncation bounds = Truncation.to((priors[j].lower() - mean) * root, (priors[j].upper() - mean) * root);
            double standard = recover ? (offsets[j] - mean) * root : bounds.inside(noise[j]);
            if (recover) {
                noise[j] = bounds.noise(standard);
            } else {
                offsets[j] = mean + standard / root;
            }
            logWeight += priors[j].logDensity(offsets[j]) + standard * standard / 2 + bounds.logMass();
        }
        if (recover) {
            giveNoise(particle, rows);
        }
        return hasLevel ? logWeight + StandardNormal.logDensity(particle.point[particle.point.length - 1]) : logWeight;
    }

    private void takeNoise(Particle particle, double[][] rows) {
        System.arraycopy(particle.noise, 0, noise, 0, noise.length);
        if (hasLevel) {
            noise[noise.length - 1] = particle.point[particle.point.length - 1];
            reflect(rows);
        }
    }

    private void giveNoise(Particle particle, double[][] rows) {
        if (hasLevel) {
            reflect(rows);
            particle.point[particle.point.length - 1] = noise[noise.length - 1];
        }
        System.arraycopy(noise, 0, particle.noise, 0, noise.length - (hasLevel ? 1 : 0));
    }

    /** Swaps the noise's last axis with the direction that moves all offsets equally, by a Householder reflection. */
    private void reflect(double[][] rows) {
        Arrays.fill(mirror, 0);
        for (int j = 0; j < mirror.length; j++) {
            Kernels.axpy(1, rows[j], mirror, 0, j + 1);
        }
        mirror[mirror.length - 1] += Math.sqrt(Matrices.dot(mirror, mirror));
        Kernels.axpy(-2 * Matrices.dot(mirror, noise) / Matrices.dot(mirror, mirror), mirror, noise, 0, noise.length);
    }

    private double mean(double[][] rows, int j, double[] offsets) {
        double rest = pull[j];
        for (int k = j + 1; k < pull.length; k++) {
            rest -= rows[k][j] * offsets[k];
        }
        return rest / rows[j][j];
    }
}
