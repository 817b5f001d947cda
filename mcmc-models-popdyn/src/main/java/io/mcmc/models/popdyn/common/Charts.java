package io.mcmc.models.popdyn.common;

import io.mcmc.api.Figure;
import io.mcmc.api.Layer;
import io.mcmc.api.Style;
import io.mcmc.math.sample.Intervals;
import io.mcmc.math.sample.Sorted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Parts that the figures of several models share. */
public final class Charts {
    private static final int BINS = 40;
    private static final int CURVE_POINTS = 200;

    private Charts() {}

    /** A median line in its band, as a list to which further layers may be added. */
    public static List<Layer> ribbon(double[] x, Intervals intervals, Style.Colour colour, String label) {
        Style style = Style.of(colour);
        return new ArrayList<>(List.of(
                new Layer.Band(style.with(Style.Weight.FAINT), x, intervals.lower(), intervals.upper()),
                new Layer.Line(style.labelled(label), x, intervals.median())));
    }

    /** Evenly spaced values, both ends included. */
    public static double[] grid(double from, double to, int count) {
        return IntStream.range(0, count)
                .mapToDouble(i -> from + (to - from) * i / (count - 1))
                .toArray();
    }

    public static Figure.Axis fromZero(String label) {
        return Figure.Axis.linear(label).between(0, Double.NaN);
    }

    /** Each parameter's posterior as a histogram, under its prior's density. */
    public static Figure priors(List<Unknown> unknowns, Sample sample) {
        List<Figure.Panel> panels = unknowns.stream()
                .map(unknown -> prior(unknown, Sorted.of(sample.all(unknown.name()))))
                .toList();
        return new Figure(
                "priors", "Priors and posteriors", panels.size() == 4 ? 2 : Math.min(3, panels.size()), panels);
    }

    private static Figure.Panel prior(Unknown unknown, Sorted draws) {
        double low = draws.quantile(0.001);
        double high = draws.quantile(0.995);
        double[] edges = grid(low, high, BINS + 1);
        double width = (high - low) / BINS;
        double[] centres = grid(low + width / 2, high - width / 2, BINS);
        double[] heights = new double[BINS];
        Arrays.setAll(
                heights, i -> (draws.countUpTo(edges[i + 1]) - draws.countUpTo(edges[i])) / (width * draws.size()));
        // Enough of the prior to show its shape, but never so much that the posterior shrinks to a spike.
        double from = Math.max(Math.min(low, unknown.priorQuantile(0.02)), low - (high - low));
        double to = Math.min(Math.max(high, unknown.priorQuantile(0.95)), high + (high - low));
        double[] x = grid(from, to, CURVE_POINTS);
        Style posterior = new Style(Style.Colour.BLUE, Style.Weight.FAINT, "posterior");
        return new Figure.Panel(
                "",
                Figure.Axis.linear(unknown.name()),
                fromZero("density"),
                List.of(
                        Layer.bars(posterior, centres, heights, width),
                        new Layer.Line(
                                Style.of(Style.Colour.ORANGE).labelled("prior"),
                                x,
                                Arrays.stream(x)
                                        .map(value -> Math.exp(unknown.logPrior(value)))
                                        .toArray())));
    }
}
