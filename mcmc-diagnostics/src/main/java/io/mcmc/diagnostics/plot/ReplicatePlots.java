package io.mcmc.diagnostics.plot;

import io.mcmc.api.Figure;
import io.mcmc.api.Figure.Axis;
import io.mcmc.api.Layer;
import io.mcmc.api.Style;
import io.mcmc.api.Style.Colour;
import io.mcmc.api.Style.Weight;
import io.mcmc.api.Support;
import io.mcmc.api.Workers;
import io.mcmc.diagnostics.predict.Replicates;
import io.mcmc.math.sample.Intervals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Figures that set the observed responses against data simulated by the model. */
public final class ReplicatePlots {
    private static final String NAME = "check";
    private static final int CURVES = 40;
    private static final int HISTOGRAMS = 200;
    private static final int MOST_BINS = 30;

    private ReplicatePlots() {}

    /** Densities for a continuous response, and frequencies for a discrete one. */
    public static Figure check(String title, Replicates replicates, Workers workers) {
        return replicates.observed().discrete()
                ? frequencies(title, replicates, workers)
                : densities(title, replicates, workers);
    }

    private static Figure densities(String title, Replicates replicates, Workers workers) {
        Curve observed = Curve.of(replicates.observed().values(), Support.REAL);
        List<Curve> curves = replicates.map(CURVES, values -> Curve.of(values, Support.REAL), workers);
        List<Layer> layers = new ArrayList<>();
        for (Curve curve : curves) {
            layers.add(
                    new Layer.Line(new Style(Colour.SKY, Weight.FAINT, "Simulated data sets"), curve.x(), curve.y()));
        }
        layers.add(new Layer.Line(new Style(Colour.BLACK, Weight.BOLD, "Observed"), observed.x(), observed.y()));
        Intervals ends = Intervals.of(
                2,
                end -> curves.stream()
                        .mapToDouble(end == 0 ? Curve::from : Curve::to)
                        .toArray(),
                0.5,
                workers);
        Axis values = Axis.linear(replicates.observed().response())
                .between(Math.min(observed.from(), ends.lower()[0]), Math.max(observed.to(), ends.upper()[1]));
        return Figure.of(NAME, title, values, observed.heightAxis(), layers.toArray(Layer[]::new));
    }

    /** The bins span the observed values. One more on each side is shown if simulated values fall beyond them. */
    private static Figure frequencies(String title, Replicates replicates, Workers workers) {
        double[] observed = replicates.observed().values();
        long least = (long) Arrays.stream(observed).min().orElse(0);
        long range = (long) Arrays.stream(observed).max().orElse(0) - least;
        long width = range / MOST_BINS + 1;
        int inside = (int) (range / width) + 1;
        UnaryOperator<double[]> histogram = values -> {
            double[] counts = new double[inside + 2];
            for (double value : values) {
                counts[(int) Math.max(0, Math.min(inside + 1, Math.floor((value - least) / width) + 1))]++;
            }
            return counts;
        };
        List<double[]> simulated = replicates.map(HISTOGRAMS, histogram, workers);
        int from = simulated.stream().anyMatch(counts -> counts[0] > 0) ? 0 : 1;
        int to = inside + (simulated.stream().anyMatch(counts -> counts[inside + 1] > 0) ? 2 : 1);
        List<String> names = new ArrayList<>();
        for (int bin = from; bin < to; bin++) {
            long start = least + (bin - 1) * width;
            names.add(
                    bin == 0
                            ? "<" + least
                            : bin > inside ? "≥" + start : start + (width == 1 ? "" : "–" + (start + width - 1)));
        }
        Intervals expected = Intervals.of(
                to - from,
                bin -> simulated.stream()
                        .mapToDouble(counts -> counts[from + bin])
                        .toArray(),
                0.95,
                workers);
        double[] positions = Curve.grid(0, 1, to - from);
        return Figure.of(
                NAME,
                title,
                Axis.named(replicates.observed().response(), names),
                Axis.linear("Observations").between(0, Double.NaN),
                Layer.bars(
                        Style.of(Colour.SKY).labelled("Observed"),
                        positions,
                        Arrays.copyOfRange(histogram.apply(observed), from, to),
                        0.8),
                new Layer.Segments(
                        Style.of(Colour.BLACK).labelled("Simulated: 95% interval"),
                        positions,
                        expected.lower(),
                        positions,
                        expected.upper()),
                new Layer.Points(Style.of(Colour.BLACK).labelled("Simulated: median"), positions, expected.median()));
    }
}
