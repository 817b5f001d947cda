package io.mcmc.models.popdyn.surplus;

import io.mcmc.api.Figure;
import io.mcmc.api.Layer;
import io.mcmc.api.Style;
import io.mcmc.models.popdyn.common.Charts;
import io.mcmc.models.popdyn.common.Sample;
import io.mcmc.models.popdyn.common.Years;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The figures by which an assessment's fit is judged. */
final class CheckFigures {
    private static final Figure.Axis YEAR = Figure.Axis.linear("year");

    private CheckFigures() {}

    static Figure indices(Fishery fishery, Sample sample) {
        List<Figure.Panel> panels = new ArrayList<>();
        for (Fishery.Index index : fishery.indices()) {
            int[] seen = index.times();
            int[] times = IntStream.rangeClosed(seen[0], seen[seen.length - 1]).toArray();
            double[] years = Years.axis(fishery.firstYear() + seen[0], times.length);
            List<Layer> layers = Charts.ribbon(
                    years, IndexFit.expected(fishery, index, times, sample), Style.Colour.BLUE, "fitted, q B");
            layers.add(new Layer.Points(
                    Style.of(Style.Colour.BLACK).labelled("observed"),
                    years,
                    Arrays.stream(times).mapToDouble(t -> index.values()[t]).toArray()));
            panels.add(new Figure.Panel(index.name(), YEAR, Charts.fromZero("index"), layers));
        }
        return new Figure("index-fit", "Fits to the indices: medians and 95% intervals", columns(panels), panels);
    }

    static Figure residuals(List<IndexFit> fits) {
        List<Figure.Panel> panels = new ArrayList<>();
        for (IndexFit fit : fits) {
            double[] years = Arrays.stream(fit.years()).asDoubleStream().toArray();
            Style style =
                    Style.of(fit.runsTest().filter(RunsTest::fails).isPresent() ? Style.Colour.RED : Style.Colour.BLUE);
            panels.add(new Figure.Panel(
                    fit.index().name() + ": " + fit.verdict(),
                    YEAR,
                    Figure.Axis.linear("log residual"),
                    List.of(
                            Layer.horizontal(Style.GUIDE, 0),
                            new Layer.Segments(style, years, new double[years.length], years, fit.residuals()),
                            new Layer.Points(style, years, fit.residuals()))));
        }
        return new Figure("residuals", "Residuals and the runs test", columns(panels), panels);
    }

    static Figure retrospective(Retrospective retrospective) {
        List<Figure.Panel> panels = new ArrayList<>();
        for (int quantity = 0; quantity < Peel.QUANTITIES.indexOf("MSY"); quantity++) {
            List<Layer> layers = new ArrayList<>();
            for (Peel peel : retrospective.peels()) {
                int last = retrospective.lastYear(peel);
                Style style = peel.dropped() == 0
                        ? new Style(Style.Colour.BLACK, Style.Weight.BOLD, "")
                        : Style.of(Style.Colour.series(peel.dropped() - 1));
                layers.add(new Layer.Line(
                        style.labelled("to " + last),
                        Years.axis(retrospective.firstYear(), peel.years()),
                        peel.medians()[quantity]));
                layers.add(new Layer.Points(style, new double[] {last}, new double[] {peel.last(quantity)}));
            }
            double rho = retrospective.rho(quantity);
            String title = Double.isNaN(rho) ? "" : String.format(Locale.ROOT, "Mohn's rho %.3f", rho);
            panels.add(new Figure.Panel(title, YEAR, Charts.fromZero(Peel.QUANTITIES.get(quantity)), layers));
        }
        return new Figure("retrospective", "Retrospective peels: medians", 2, panels);
    }

    private static int columns(List<Figure.Panel> panels) {
        return panels.size() > 4 ? 3 : Math.min(2, panels.size());
    }
}
