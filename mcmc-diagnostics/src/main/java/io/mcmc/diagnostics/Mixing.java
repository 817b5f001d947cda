package io.mcmc.diagnostics;

import io.mcmc.diagnostics.series.IndicatorSeries;
import io.mcmc.diagnostics.series.NormalScores;
import io.mcmc.diagnostics.series.RealSeries;
import io.mcmc.diagnostics.series.Series;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.sample.Sorted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How well the chains explore one quantity, judged on the halves of each chain. NaN stands for undefined.
 *
 * @param rhat the larger of the rank-normalised R-hats of the draws and of their distances from the median
 * @param stuckChains the chains, counted from 0, in which the quantity never changes
 * @param apart whether every chain has settled, and yet they disagree: more draws would not help
 */
public record Mixing(
        double rhat, double essBulk, double essTail, double essMean, List<Integer> stuckChains, boolean apart) {

    static final int FEWEST_DRAWS = 6;
    static final Mixing UNDEFINED = new Mixing(Double.NaN, Double.NaN, Double.NaN, Double.NaN, List.of(), false);

    private static final double RHAT_OF_CHAINS_APART = 1.1;
    private static final int ESS_OF_SETTLED_CHAIN = 100;

    /**
     * Judges chains of equal length.
     *
     * @param split the chains as {@link Chains#split} lays them out, which this call overwrites
     * @param sorted the same values
     */
    static Mixing of(double[][] chains, double[] split, Sorted sorted, NormalScores scores) {
        int halves = 2 * chains.length;
        int length = chains[0].length / 2;
        Series bulk = new RealSeries(scores.of(sorted), halves, length);
        Series spread = new RealSeries(scores.of(sorted.folded()), halves, length);
        double rhat = greater(bulk.rhat(), spread.rhat());
        double essTail = lesser(
                new IndicatorSeries(sorted, sorted.quantile(0.05), halves, length).ess(),
                new IndicatorSeries(sorted, sorted.quantile(0.95), halves, length).ess());
        List<Integer> stuck = new ArrayList<>();
        for (int chain = 0; chain < chains.length; chain++) {
            if (Moments.isConstant(chains[chain])) {
                stuck.add(chain);
            }
        }
        boolean disagree = rhat > RHAT_OF_CHAINS_APART || stuck.size() == chains.length;
        // In a funnel a chain's values can mix well while their spread wanders slowly, so both must have settled.
        boolean apart = disagree
                && chains.length > 1
                && allSettled(scores.of(sorted), chains.length, length)
                && allSettled(scores.of(sorted.folded()), chains.length, length);
        Moments.scaleToOne(split);
        double essMean = new RealSeries(split, halves, length).ess();
        return new Mixing(rhat, bulk.ess(), essTail, essMean, List.copyOf(stuck), apart);
    }

    /** The smaller of the bulk and tail effective sample sizes, or the one that is defined. */
    public double ess() {
        return lesser(essBulk, essTail);
    }

    private static boolean allSettled(double[] scores, int chains, int length) {
        for (int chain = 0; chain < chains; chain++) {
            double[] own = Arrays.copyOfRange(scores, 2 * chain * length, 2 * (chain + 1) * length);
            double ess = Moments.isConstant(own) ? length : new RealSeries(own, 2, length).ess();
            // A short chain can seem to hold more effective draws than it has draws.
            if (Math.min(ess, 2 * length) < ESS_OF_SETTLED_CHAIN) {
                return false;
            }
        }
        return true;
    }

    /** The larger of two figures, or the one that is defined. */
    static double greater(double a, double b) {
        return Double.isNaN(a) || b > a ? b : a;
    }

    private static double lesser(double a, double b) {
        return Double.isNaN(a) || b < a ? b : a;
    }
}
