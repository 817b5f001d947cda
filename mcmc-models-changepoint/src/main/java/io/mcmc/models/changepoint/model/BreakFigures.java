package io.mcmc.models.changepoint.model;

import io.mcmc.api.Figure;
import io.mcmc.api.Layer;
import io.mcmc.api.Observations;
import io.mcmc.api.Style;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.sample.Sorted;
import io.mcmc.sampling.breaks.Segmentation;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The figures for a given number of breaks. A long series is shown by evenly spaced rows and those at its breaks. */
record BreakFigures(Timeline timeline, BreakLaw law) {
    private static final int MOST_ROWS = 1500;
    private static final int MOST_BARS = 150;
    private static final int MOST_PANELS = 12;
    private static final Figure.Axis PROBABILITY = Figure.Axis.linear("probability");

    List<Figure> all(Predictors x, Regimes regimes, List<Segmentation> draws) {
        Figure levels = levels(x, regimes, draws);
        return law.breaks() == 0 ? List.of(levels) : List.of(levels, membership(), breaks());
    }

    static Figure counts(int fewest, double[] shares) {
        List<String> names = IntStream.range(fewest, fewest + shares.length)
                .mapToObj(Integer::toString)
                .toList();
        double[] places = IntStream.range(0, shares.length).asDoubleStream().toArray();
        return Figure.of(
                "break-count",
                "How many breaks",
                Figure.Axis.named("breaks", names),
                PROBABILITY,
                Layer.bars(Style.of(Style.Colour.BLUE), places, shares, 0.8));
    }

    private String given() {
        return ", given " + BreakTables.counted(law.breaks());
    }

    private int[] shownRows() {
        BitSet shown = new BitSet();
        for (int i = 0; i <= MOST_ROWS; i++) {
            shown.set((int) ((timeline.rows() - 1L) * i / MOST_ROWS));
        }
        for (int j = 0; j < law.breaks(); j++) {
            int mode = law.mode(j);
            shown.set(mode - 1, mode + 1);
        }
        return shown.stream().toArray();
    }

    private Figure levels(Predictors x, Regimes regimes, List<Segmentation> draws) {
        Observations observed = regimes.observations();
        int[] usable = Arrays.stream(shownRows())
                .map(row -> Arrays.binarySearch(observed.tableRows(), row))
                .map(found -> found >= 0 ? found : Math.min(-found - 1, observed.size() - 1))
                .distinct()
                .toArray();
        // Categories are counted from 1 for the reader.
        int first = regimes.outcome().categories().isEmpty() ? 0 : 1;
        double[] places = new double[usable.length];
        double[] values = new double[usable.length];
        double[][] band = new double[3][usable.length];
        for (int i = 0; i < usable.length; i++) {
            int index = usable[i];
            int row = observed.tableRows()[index];
            places[i] = timeline.place(row);
            values[i] = first + observed.values()[index];
            Sorted means = Sorted.of(draws.stream()
                    .mapToDouble(draw -> first + regimes.outcome().mean(x, index, draw.parametersAt(row)))
                    .toArray());
            band[0][i] = means.quantile(0.025);
            band[1][i] = means.quantile(0.5);
            band[2][i] = means.quantile(0.975);
        }
        Style level = Style.of(Style.Colour.BLUE);
        return Figure.of(
                "regimes",
                "The series and its regimes' levels" + given(),
                timeline.axis(),
                Figure.Axis.linear(observed.response() + (first == 0 ? "" : " (category)")),
                new Layer.Points(Style.of(Style.Colour.GREY).labelled("observed"), places, values),
                new Layer.Band(level.with(Style.Weight.FAINT).labelled("95% interval"), places, band[0], band[2]),
                new Layer.Line(level.with(Style.Weight.BOLD).labelled("median level"), places, band[1]));
    }

    private Figure membership() {
        int[] rows = shownRows();
        double[] places = Arrays.stream(rows).mapToDouble(timeline::place).toArray();
        Layer[] lines = new Layer[law.breaks() + 1];
        Arrays.setAll(
                lines,
                j -> new Layer.Line(
                        series(j, "regime "),
                        places,
                        Arrays.stream(rows)
                                .mapToDouble(row -> law.inRegime(row, j))
                                .toArray()));
        return Figure.of(
                "regime-probabilities",
                "The probability of each regime" + given(),
                timeline.axis(),
                PROBABILITY.between(0, 1),
                lines);
    }

    private Style series(int j, String kind) {
        return Style.of(Style.Colour.series(j))
                .labelled(law.breaks() < Style.Colour.values().length ? kind + (j + 1) : "");
    }

    private Figure breaks() {
        String title = "Where each new regime starts" + given();
        Layer[] bars = new Layer[law.breaks()];
        Arrays.setAll(bars, this::bars);
        if (bars.length > MOST_PANELS) {
            return Figure.of("breaks", title, timeline.axis(), PROBABILITY, bars);
        }
        List<Figure.Panel> panels = IntStream.range(0, bars.length)
                .mapToObj(j -> new Figure.Panel("break " + (j + 1), timeline.axis(), PROBABILITY, List.of(bars[j])))
                .toList();
        return new Figure("breaks", title, Math.min(3, (bars.length + 2) / 3), panels);
    }

    private Layer bars(int j) {
        int first = Math.max(1, law.quantile(j, 0.001) - 3);
        int end = Math.min(timeline.rows(), law.quantile(j, 0.999) + 4);
        int width = (end - first + MOST_BARS - 1) / MOST_BARS;
        int count = (end - first + width - 1) / width;
        double[] left = new double[count];
        double[] right = new double[count];
        double[] heights = new double[count];
        for (int i = 0; i < count; i++) {
            int from = first + i * width;
            int to = Math.min(end, from + width);
            double half = (timeline.place(from) - timeline.place(from - 1)) / 2;
            left[i] = timeline.place(from) - half;
            right[i] = timeline.place(to - 1) + half;
            heights[i] = law.between(j, from, to);
        }
        return new Layer.Boxes(Style.of(Style.Colour.series(j + 1)), left, new double[count], right, heights);
    }
}
