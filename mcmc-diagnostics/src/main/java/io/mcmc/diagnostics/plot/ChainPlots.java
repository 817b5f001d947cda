package io.mcmc.diagnostics.plot;

import io.mcmc.api.Draws;
import io.mcmc.api.Figure;
import io.mcmc.api.Figure.Axis;
import io.mcmc.api.Figure.Panel;
import io.mcmc.api.Layer;
import io.mcmc.api.Style;
import io.mcmc.diagnostics.series.RealSeries;
import io.mcmc.diagnostics.series.Series;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Sorted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Figures that show how the chains mix. Each has a panel for every quantity, up to 24. */
public final class ChainPlots {
    private static final int TRACE_POINTS = 500;
    private static final int RANK_BINS = 20;
    private static final int LAGS = 40;

    private ChainPlots() {}

    /** Each chain's path, thinned to 500 points. */
    public static Figure trace(Draws draws) {
        return Panels.each("trace", "Traces", draws, 2, q -> {
            List<Layer> layers = new ArrayList<>();
            for (double[] chain : draws.values(q)) {
                double[] positions = Panels.thinned(Curve.grid(1, 1, chain.length), TRACE_POINTS);
                double[] values = Arrays.stream(Panels.thinned(chain, TRACE_POINTS))
                        .map(value -> Double.isFinite(value) ? value : Double.NaN)
                        .toArray();
                layers.add(new Layer.Line(style(layers.size()).with(Style.Weight.FAINT), positions, values));
            }
            return new Panel(Panels.name(draws, q), Axis.linear("Draw"), Axis.linear("Value"), layers);
        });
    }

    /** Each chain's histogram of ranks among all chains, which is flat if they agree. */
    public static Figure rank(Draws draws) {
        return Panels.each("rank", "Ranks within each chain", draws, 3, q -> {
            double[][] chains = draws.values(q);
            List<Layer> layers =
                    new ArrayList<>(List.of(Layer.horizontal(Style.GUIDE.labelled("Expected"), 100.0 / RANK_BINS)));
            if (Chains.total(draws) > 0 && Chains.countNonFinite(chains) == 0) {
                Sorted all = Sorted.of(Chains.pooled(chains));
                for (int chain = 0; chain < chains.length; chain++) {
                    layers.add(steps(style(chain), rankPercentages(chains[chain], all)));
                }
            }
            return new Panel(
                    Panels.name(draws, q),
                    Axis.linear("Rank (percentile)").between(0, 100),
                    Axis.linear("Draws (%)").between(0, Double.NaN),
                    layers);
        });
    }

    /** Each chain's autocorrelation up to lag 40. */
    public static Figure autocorrelation(Draws draws) {
        return Panels.each("autocorrelation", "Autocorrelation", draws, 3, q -> {
            List<Layer> layers = new ArrayList<>(List.of(Layer.horizontal(Style.GUIDE, 0)));
            for (double[] chain : draws.values(q)) {
                double[] correlations = new double[Math.min(LAGS + 1, chain.length)];
                if (chain.length > 0) {
                    Series series = RealSeries.of(chain);
                    Arrays.setAll(correlations, lag -> series.autocovariance(lag) / series.autocovariance(0));
                }
                layers.add(
                        new Layer.Line(style(layers.size() - 1), Curve.grid(0, 1, correlations.length), correlations));
            }
            return new Panel(
                    Panels.name(draws, q),
                    Axis.linear("Lag"),
                    Axis.linear("Correlation").between(Double.NaN, 1.04),
                    layers);
        });
    }

    private static Style style(int chain) {
        return Style.of(Style.Colour.series(chain)).labelled("Chain " + (chain + 1));
    }

    /** A tied value is spread over all the ranks that it shares, so that a discrete quantity looks flat too. */
    private static double[] rankPercentages(double[] chain, Sorted all) {
        double[] percentages = new double[RANK_BINS];
        for (double value : chain) {
            double from = (double) RANK_BINS * all.countUpTo(Math.nextDown(value)) / all.size();
            double to = (double) RANK_BINS * all.countUpTo(value) / all.size();
            for (int bin = (int) from; bin < to; bin++) {
                percentages[bin] += 100 * (Math.min(to, bin + 1) - Math.max(from, bin)) / (to - from) / chain.length;
            }
        }
        return percentages;
    }

    private static Layer steps(Style style, double[] heights) {
        double[] x = new double[2 * heights.length];
        double[] y = new double[x.length];
        for (int bin = 0; bin < heights.length; bin++) {
            x[2 * bin] = 100.0 * bin / heights.length;
            x[2 * bin + 1] = 100.0 * (bin + 1) / heights.length;
            Arrays.fill(y, 2 * bin, 2 * bin + 2, heights[bin]);
        }
        return new Layer.Line(style, x, y);
    }
}
