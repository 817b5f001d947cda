package io.mcmc.models.latent.modes;

import io.mcmc.models.latent.modes.ModeSurvey.Mode;
import io.mcmc.models.latent.sampler.Walker;
import io.mcmc.models.latent.trait.ScoreIntegral;
import io.mcmc.sampling.independence.LogWeights;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * An independence Metropolis step that proposes all loadings and link parameters from the mixture of the modes' basins,
 * with the scores integrated out. The estimated masses only steer it: the draws give each mode its exact weight.
 */
final class ModeJumps {
    /** With less overlap, a chain may jump only a few times in a thousand sweeps. */
    private static final double LEAST_OVERLAP = 0.03;

    /** A mode that may hold this share of the heaviest's mass must be visited. */
    private static final double MATTERS = 0.01;

    /** What each mode is proposed beyond its estimated share, in case that is too low. */
    private static final double EXTRA_SHARE = 0.05;

    private final List<Basin> basins;
    private final double[] shares;
    private final double[] proposed;
    private final boolean[] doubtful;

    /** Takes two modes or more, with the heaviest first. */
    ModeJumps(List<Mode> modes) {
        basins = modes.stream().map(Mode::basin).toList();
        shares = LogWeights.shares(
                modes.stream().mapToDouble(mode -> mode.mass().log()).toArray());
        proposed = Arrays.stream(shares)
                .map(share -> (share + EXTRA_SHARE) / (1 + shares.length * EXTRA_SHARE))
                .toArray();
        Mass heaviest = modes.get(0).mass();
        doubtful = new boolean[shares.length];
        for (int m = 1; m < shares.length; m++) {
            Mass mass = modes.get(m).mass();
            doubtful[m] =
                    mass.mayExceed(MATTERS, heaviest) && Math.min(mass.overlap(), heaviest.overlap()) < LEAST_OVERLAP;
            doubtful[0] |= doubtful[m];
        }
    }

    /** A mode, chosen by its estimated mass. */
    int pick(RandomGenerator random) {
        return LogWeights.pick(shares, random);
    }

    /** Whether a mode matters, and yet the jumps cannot be relied on to reach it. */
    boolean isDoubtful(int mode) {
        return doubtful[mode];
    }

    int modeOf(double[] state) {
        return Basin.nearest(basins, state);
    }

    void step(Walker walker, ScoreIntegral integral, RandomGenerator random) {
        double[] state = walker.state();
        Optional<double[]> drawn = basins.get(LogWeights.pick(proposed, random)).draw(state, random);
        // The local moves do better within a mode, and for far less than an integral costs.
        if (drawn.isPresent() && modeOf(drawn.get()) != modeOf(state)) {
            double[] candidate = drawn.get();
            double before = integral.atCurrent(state) - logProposal(state);
            double after = integral.atCandidate(candidate, random) - logProposal(candidate);
            if (after - before > -random.nextExponential()) {
                walker.moveTo(candidate);
            }
        }
    }

    private double logProposal(double[] state) {
        double[] terms = new double[proposed.length];
        Arrays.setAll(terms, m -> Math.log(proposed[m]) + basins.get(m).logDensity(state));
        return LogWeights.total(terms);
    }
}
