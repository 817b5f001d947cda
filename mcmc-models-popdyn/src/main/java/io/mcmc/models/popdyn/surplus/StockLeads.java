package io.mcmc.models.popdyn.surplus;

import io.mcmc.models.popdyn.common.Unknown;
import io.mcmc.models.popdyn.statespace.StateSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The rival accounts of a stock. It is depleted or healthy; and its indices are all right and the dynamics rough, or
 * all noisy and the dynamics smooth, or one is right and the others are noise.
 */
final class StockLeads {
    private static final double TRUSTED_SD = 0.05;
    private static final double NOISY_SD = 0.6;
    private static final double SMOOTH_SD = 0.03;
    private static final double ROUGH_SD = 0.15;

    /** The rates to try, in sds of their range. */
    private static final double[] RATE_SCORES = {-1.5, 0, 1.5};

    /** The last depletion of the path about which a depleted account is first linearised. */
    private static final double DEPLETED = 0.15;

    /** Logs of K's relative excess over the {@link CollapseEdge}. Only without process error do tiny ones differ. */
    private static final double[] HEALTHY_EXCESSES = {1, 2.5};

    private static final double[] DEPLETED_EXCESSES = {-4, -1.5};
    private static final double[] RIDGE_EXCESSES = {-28, -24, -20, -17, -14, -12, -10, -8, -6, -5, -4, -3, -2};

    private final Stock stock;
    private final List<Unknown> unknowns;
    private final List<StateSpace.Lead> leads = new ArrayList<>();

    private StockLeads(Stock stock) {
        this.stock = stock;
        unknowns = stock.unknowns();
    }

    static List<StateSpace.Lead> of(Stock stock) {
        StockLeads all = new StockLeads(stock);
        List<Unknown> sds = stock.fishery().indices().stream()
                .map(stock.assumptions()::observationSd)
                .distinct()
                .toList();
        if (!sds.isEmpty()) {
            all.addBothStates(all.withSds(sds, sds, ROUGH_SD));
            all.addBothStates(all.withSds(sds, List.of(), SMOOTH_SD));
        }
        for (int j = 0; j < sds.size() && sds.size() > 1; j++) {
            all.addBothStates(all.withSds(sds, List.of(sds.get(j)), (SMOOTH_SD + ROUGH_SD) / 2));
        }
        return all.leads;
    }

    private double[] withSds(List<Unknown> sds, List<Unknown> trusted, double processSd) {
        double[] values = new double[unknowns.size()];
        Arrays.setAll(values, i -> unknowns.get(i).atScore(0));
        for (int i : Unknown.sdPositions(unknowns)) {
            Unknown sd = unknowns.get(i);
            values[i] = sd.near(trusted.contains(sd) ? TRUSTED_SD : sds.contains(sd) ? NOISY_SD : processSd);
        }
        return values;
    }

    private void addBothStates(double[] values) {
        add(values, stock.edge().isPresent() ? RIDGE_EXCESSES : DEPLETED_EXCESSES, DEPLETED);
        add(values, HEALTHY_EXCESSES, 1);
    }

    private void add(double[] values, double[] logExcesses, double lastDepletion) {
        List<double[]> starts = new ArrayList<>();
        for (double score : RATE_SCORES) {
            values[Stock.RATE] = unknowns.get(Stock.RATE).atScore(score);
            double least = new CollapseEdge(stock).least(values);
            for (double logExcess : logExcesses) {
                values[Stock.CAPACITY] = unknowns.get(Stock.CAPACITY).near(least * (1 + Math.exp(logExcess)));
                starts.add(values.clone());
            }
        }
        double first = stock.initialDepletion(values);
        double[] path = new double[stock.fishery().years() + 1];
        Arrays.setAll(path, t -> Math.log(first + (lastDepletion - first) * t / (path.length - 1)));
        leads.add(new StateSpace.Lead(
                starts, new StateSpace.Anchor(path, stock.guess().offsets())));
    }
}
