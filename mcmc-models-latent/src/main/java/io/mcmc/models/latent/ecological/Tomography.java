package io.mcmc.models.latent.ecological;

import io.mcmc.api.Draws;
import io.mcmc.api.Figure;
import io.mcmc.api.Layer;
import io.mcmc.api.Style;
import io.mcmc.api.Workers;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Intervals;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The figures of an ecological model. */
final class Tomography {
    private static final int MOST_NAMED = 40;

    private Tomography() {}

    static List<Figure> figures(Ecology model, Draws draws, Workers workers) {
        Margins margins = model.margins();
        List<Intervals> chances = IntStream.range(0, 2)
                .mapToObj(row -> Intervals.of(
                        margins.size(), t -> Chains.pooled(draws.values(model.position(row, t))), 0.95, workers))
                .toList();
        return List.of(
                lines(margins, chances),
                byTable(margins, chances, model.neighbours().isPresent()));
    }

    /** Each table's line holds the shares of its two rows that its margins allow (King 1997). */
    private static Figure lines(Margins margins, List<Intervals> chances) {
        int[] tables = margins.observed().toArray();
        double[][] ends = new double[4][tables.length];
        for (int i = 0; i < tables.length; i++) {
            double r0 = margins.rows()[0][tables[i]];
            double r1 = margins.rows()[1][tables[i]];
            double c0 = margins.firstColumn()[tables[i]];
            ends[0][i] = r0 == 0 ? 0 : Math.max(0, c0 - r1) / r0;
            ends[1][i] = r1 == 0 ? 1 : Math.min(r1, c0) / r1;
            ends[2][i] = r0 == 0 ? 1 : Math.min(r0, c0) / r0;
            ends[3][i] = r1 == 0 ? 0 : Math.max(0, c0 - r0) / r1;
        }
        return Figure.of(
                "tomography",
                "What each table's margins allow, and its estimate",
                Figure.Axis.linear("p0").between(0, 1),
                Figure.Axis.linear("p1").between(0, 1),
                new Layer.Segments(
                        new Style(Style.Colour.GREY, Style.Weight.FAINT, "margins"),
                        ends[0],
                        ends[1],
                        ends[2],
                        ends[3]),
                new Layer.Points(
                        Style.of(Style.Colour.BLUE).labelled("posterior median"),
                        chances.get(0).median(),
                        chances.get(1).median()));
    }

    private static Figure byTable(Margins margins, List<Intervals> chances, boolean joined) {
        boolean named = margins.size() <= MOST_NAMED;
        List<Layer> layers = new ArrayList<>();
        for (int row = 0; row < 2; row++) {
            double offset = (named ? 0 : 1) + (joined ? 0 : 0.2 * row - 0.1);
            double[] x = IntStream.range(0, margins.size())
                    .mapToDouble(t -> t + offset)
                    .toArray();
            Style style = Style.of(Style.Colour.series(row));
            Style faint = style.with(Style.Weight.FAINT);
            Intervals each = chances.get(row);
            layers.add(
                    joined
                            ? new Layer.Band(faint, x, each.lower(), each.upper())
                            : new Layer.Segments(faint, x, each.lower(), x, each.upper()));
            layers.add(
                    joined
                            ? new Layer.Line(style.labelled("p" + row), x, each.median())
                            : new Layer.Points(style.labelled("p" + row), x, each.median()));
        }
        return Figure.of(
                "chances",
                "Medians and 95% intervals by table",
                named ? Figure.Axis.named("table", margins.labels()) : Figure.Axis.linear("row of the data"),
                Figure.Axis.linear("chance of column 0").between(0, 1),
                layers.toArray(Layer[]::new));
    }
}
