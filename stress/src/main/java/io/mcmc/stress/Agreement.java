package io.mcmc.stress;

import io.mcmc.core.Run;
import io.mcmc.diagnostics.QuantitySummary;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Compares two converged fits of one posterior, by the share of each one's draws below common cuts. */
final class Agreement {
    /**
     * In standard errors. A sweep makes a few million comparisons, of which chance alone takes one past 6 in about a
     * hundred sweeps.
     */
    private static final double LIMIT = 6;

    private Agreement() {}

    /** The worst difference, in words, if it is beyond Monte Carlo error. */
    static Optional<String> difference(Run one, Run other) {
        double worst = LIMIT;
        Optional<String> words = Optional.empty();
        List<QuantitySummary> quantities = one.summary().quantities();
        for (int q = 0; q < quantities.size(); q++) {
            QuantitySummary first = quantities.get(q);
            QuantitySummary second = other.summary().quantities().get(q);
            double[][] firstDraws = one.draws().values(q);
            double[][] secondDraws = other.draws().values(q);
            double inverseEss = 1 / ess(first, one) + 1 / ess(second, other);
            QuantitySummary.Quantiles cuts = first.quantiles();
            for (double cut : new double[] {cuts.lower(), cuts.median(), cuts.upper()}) {
                double a = shareBelow(firstDraws, cut);
                double b = shareBelow(secondDraws, cut);
                // On this scale a share's variance is 1 / ESS, however near to 0 or 1 it is.
                double z = 2 * Math.abs(Math.asin(Math.sqrt(a)) - Math.asin(Math.sqrt(b))) / Math.sqrt(inverseEss);
                if (z > worst) {
                    worst = z;
                    words = Optional.of(String.format(
                            Locale.ROOT, "P(%s <= %.4g) is %.3f and %.3f (z = %.1f)", first.name(), cut, a, b, z));
                }
            }
        }
        return words;
    }

    /** A quantity that never moves has no ESS of its own, and is given the run's least. */
    private static double ess(QuantitySummary quantity, Run run) {
        double ess = quantity.mixing().ess();
        return Math.min(
                run.summary().draws(), Double.isNaN(ess) ? run.state().goal().ess() : ess);
    }

    private static double shareBelow(double[][] chains, double cut) {
        // Fits of a constant may differ in its last digits.
        double limit = cut + 1e-12 * Math.abs(cut);
        int below = 0;
        int all = 0;
        for (double[] chain : chains) {
            for (double value : chain) {
                below += value <= limit ? 1 : 0;
            }
            all += chain.length;
        }
        return (double) below / all;
    }
}
