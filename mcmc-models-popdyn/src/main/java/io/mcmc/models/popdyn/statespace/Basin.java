package io.mcmc.models.popdyn.statespace;

import io.mcmc.math.sample.Sorted;
import java.util.List;

/**
 * A part of the posterior, usually one mode, with moves tuned to it.
 *
 * @param particles roughly draws from it, which start the chains
 * @param acceptance that of a jump
 * @param typicalLogWeight the median of the particles' log importance weights
 */
record Basin(Tuning tuning, List<Particle> particles, double acceptance, double typicalLogWeight) {

    static Basin of(Tuning tuning, List<Particle> particles, double acceptance) {
        double[] logWeights = new double[particles.size()];
        for (int i = 0; i < logWeights.length; i++) {
            logWeights[i] = logWeight(tuning, particles.get(i));
        }
        return new Basin(tuning, particles, acceptance, Sorted.of(logWeights).quantile(0.5));
    }

    private static double logWeight(Tuning tuning, Particle particle) {
        return particle.logWeight - tuning.jumps().logDensity(particle.point);
    }

    Guide guide() {
        return tuning.guide();
    }

    /** The log of about how many jumps a state would hold a chain for: large where the proposal does not reach. */
    double logStay(Particle state) {
        Particle own = guide().particleAt(state.values, state.path, state.offsets);
        return own.isFeasible() ? logWeight(tuning, own) - typicalLogWeight : Double.POSITIVE_INFINITY;
    }

    /** The log of the proposal's density over the priors' at some values of the unknowns, and at a typical level. */
    double logClaim(double[] values) {
        double[] point = tuning.jumps().shape().centre();
        double logPrior = guide().parametrisation().toPoint(values, point);
        double logClaim = Double.isFinite(logPrior) ? tuning.jumps().logDensity(point) - logPrior : Double.NaN;
        return Double.isNaN(logClaim) ? Double.NEGATIVE_INFINITY : logClaim;
    }
}
