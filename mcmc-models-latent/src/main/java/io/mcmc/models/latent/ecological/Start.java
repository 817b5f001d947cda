package io.mcmc.models.latent.ecological;

import io.mcmc.math.sample.Sorted;
import java.util.List;

/**
 * A start on every table's ridge at which one row's chance is as steady as the margins allow, so that the other row
 * explains how the tables differ. The posterior's modes are of this kind.
 *
 * @param side 1 if the steady chance is as high as most tables allow, -1 if as low, and 0 if it is the overall share
 */
record Start(int steadyRow, int side) {
    static final List<Start> ALL = List.of(
            new Start(0, 1), new Start(1, 1), new Start(0, -1), new Start(1, -1), new Start(0, 0), new Start(1, 0));

    /** The share of a table's range of chances that is kept clear at either end, where a logit is infinite. */
    private static final double CLEARANCE = 0.03;

    /** Each row's logit in each table. */
    double[][] logits(Margins margins) {
        int size = margins.size();
        double[] own = margins.rows()[steadyRow];
        double[] other = margins.rows()[1 - steadyRow];
        double overall = (1
                        + margins.observed()
                                .mapToDouble(t -> margins.firstColumn()[t])
                                .sum())
                / (2 + margins.observed().mapToDouble(margins::total).sum());
        double[] shares = new double[size];
        double[] lows = new double[size];
        double[] highs = new double[size];
        for (int t = 0; t < size; t++) {
            shares[t] = (margins.firstColumn()[t] + overall) / (margins.total(t) + 1);
            double count = shares[t] * margins.total(t);
            double low = own[t] > 0 ? Math.max(0, (count - other[t]) / own[t]) : 0;
            double high = own[t] > 0 ? Math.min(1, count / own[t]) : 1;
            lows[t] = low + CLEARANCE * (high - low);
            highs[t] = high - CLEARANCE * (high - low);
        }
        double steady = side == 0 ? overall : Sorted.of(side > 0 ? highs : lows).quantile(0.5 - side / 4.0);
        double[][] logits = new double[2][size];
        for (int t = 0; t < size; t++) {
            double chance = Math.max(lows[t], Math.min(highs[t], steady));
            logits[steadyRow][t] = logit(chance);
            logits[1 - steadyRow][t] =
                    logit(other[t] > 0 ? (shares[t] * margins.total(t) - own[t] * chance) / other[t] : overall);
        }
        return logits;
    }

    /** Finite even for a chance that has been rounded to 0 or 1. */
    static double logit(double chance) {
        return Math.log(Math.max(Double.MIN_NORMAL, chance) / Math.max(Math.ulp(0.5), 1 - chance));
    }
}
