package io.mcmc.models.popdyn.surplus;

import io.mcmc.api.Figure;
import io.mcmc.api.Layer;
import io.mcmc.api.Style;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Intervals;
import io.mcmc.math.sample.Sorted;
import io.mcmc.models.popdyn.common.Charts;
import io.mcmc.models.popdyn.common.Sample;
import io.mcmc.models.popdyn.common.Years;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The figures of a stock's history, status and future. */
final class StockFigures {
    private static final Figure.Axis YEAR = Figure.Axis.linear("year");
    private static final int CLOUD = 1000;
    private static final int CURVES = 2000;
    private static final int CURVE_POINTS = 60;
    private static final int YEARS_OF_HISTORY = 15;

    private final Stock stock;
    private final Fishery fishery;
    private final Sample sample;
    private final double[] years;
    private final Intervals biomass;
    private final Intervals relativeBiomass;
    private final Intervals relativeHarvest;

    StockFigures(Stock stock, Sample sample) {
        this.stock = stock;
        this.sample = sample;
        fishery = stock.fishery();
        years = Years.axis(fishery.firstYear(), fishery.years() + 1);
        biomass = sample.yearly("B", fishery.firstYear(), years.length);
        relativeBiomass = sample.yearly("B/Bmsy", fishery.firstYear(), years.length);
        relativeHarvest = sample.yearly("F/Fmsy", fishery.firstYear(), fishery.years());
    }

    private double[] fished(double[] yearly) {
        return Arrays.copyOf(yearly, fishery.years());
    }

    private double median(String name) {
        return Sorted.of(sample.all(name)).quantile(0.5);
    }

    Figure trajectories() {
        Style catchStyle = new Style(Style.Colour.GREY, Style.Weight.NORMAL, "");
        List<Layer> catches = List.of(
                Layer.bars(catchStyle, fished(years), fishery.catches(), 0.8),
                Layer.horizontal(Style.GUIDE, median("MSY")));
        return new Figure(
                "trajectories",
                "Biomass and harvest: medians and 95% intervals",
                2,
                List.of(
                        trajectory("Biomass (dashed: Bmsy)", "B", years, biomass, median("Bmsy")),
                        new Figure.Panel("Catch (dashed: MSY)", YEAR, Charts.fromZero("catch"), catches),
                        trajectory("Overfished below 1", "B/Bmsy", years, relativeBiomass, 1),
                        trajectory("Overfishing above 1", "F/Fmsy", fished(years), relativeHarvest, 1)));
    }

    private static Figure.Panel trajectory(
            String title, String name, double[] x, Intervals intervals, double reference) {
        List<Layer> layers = Charts.ribbon(x, intervals, Style.Colour.BLUE, "");
        layers.add(Layer.horizontal(Style.GUIDE, reference));
        return new Figure.Panel(title, YEAR, Charts.fromZero(name), layers);
    }

    Figure kobe() {
        double far = Double.POSITIVE_INFINITY;
        List<Style.Colour> colours =
                List.of(Style.Colour.GREEN, Style.Colour.YELLOW, Style.Colour.ORANGE, Style.Colour.RED);
        List<Layer> layers = new ArrayList<>();
        for (int quadrant = 0; quadrant < colours.size(); quadrant++) {
            String colour = Status.QUADRANTS.get(quadrant);
            String label = String.format(Locale.ROOT, "%s %.1f%%", colour, 100 * sample.mean("kobe[" + colour + "]"));
            layers.add(new Layer.Boxes(
                    new Style(colours.get(quadrant), Style.Weight.NORMAL, label),
                    new double[] {1},
                    new double[] {1},
                    new double[] {quadrant % 2 == 0 ? far : -far},
                    new double[] {quadrant < 2 ? -far : far}));
        }
        int last = fishery.years() - 1;
        double[] x = fished(relativeBiomass.median());
        double[] y = relativeHarvest.median();
        layers.add(new Layer.Points(
                new Style(Style.Colour.BLACK, Style.Weight.FAINT, "draws for " + fishery.lastYear()),
                Chains.spaced(sample.all(Years.label("B/Bmsy", fishery.lastYear())), CLOUD),
                Chains.spaced(sample.all(Years.label("F/Fmsy", fishery.lastYear())), CLOUD)));
        layers.addAll(track(x, y, "yearly medians"));
        return Figure.of(
                "kobe",
                "Kobe plot, with the probability of each quadrant in " + fishery.lastYear(),
                Figure.Axis.linear("B/Bmsy").between(0, reach(x, relativeBiomass.upper()[last])),
                Figure.Axis.linear("F/Fmsy").between(0, reach(y, relativeHarvest.upper()[last])),
                layers.toArray(Layer[]::new));
    }

    private static double reach(double[] medians, double upper) {
        return Math.max(2, 1.1 * Math.max(upper, Arrays.stream(medians).max().orElseThrow()));
    }

    /** Joins the years in order, and names the first and the last. */
    private List<Layer> track(double[] x, double[] y, String label) {
        Style style = Style.of(Style.Colour.BLACK);
        int last = x.length - 1;
        return List.of(
                new Layer.Line(style.labelled(label), x, y),
                new Layer.Points(style, x, y),
                new Layer.Points(
                        new Style(Style.Colour.BLUE, Style.Weight.BOLD, ""),
                        new double[] {x[last], x[0]},
                        new double[] {y[last], y[0]},
                        List.of(String.valueOf(fishery.lastYear()), String.valueOf(fishery.firstYear()))));
    }

    Figure production() {
        Production[] curves = stock.assumptions().productions(name -> Chains.spaced(sample.all(name), CURVES));
        double[] medians = fished(biomass.median());
        double[] x = Charts.grid(
                0, Math.max(1.2 * median("K"), Arrays.stream(medians).max().orElseThrow()), CURVE_POINTS);
        Intervals surplus = sample.intervals(
                x.length,
                i -> Arrays.stream(curves)
                        .mapToDouble(curve -> Math.max(0, curve.surplus(x[i])))
                        .toArray());
        List<Layer> layers = Charts.ribbon(x, surplus, Style.Colour.GREEN, "surplus production");
        layers.add(Layer.vertical(Style.GUIDE.labelled("Bmsy"), median("Bmsy")));
        layers.addAll(track(medians, fishery.catches(), "catch"));
        return Figure.of(
                "production",
                "Production curve: a catch above it shrinks the stock",
                Charts.fromZero("biomass"),
                Charts.fromZero("yield"),
                layers.toArray(Layer[]::new));
    }

    Figure projection(Projection projection) {
        int from = Math.max(0, years.length - YEARS_OF_HISTORY);
        Intervals history = sample.yearly("B/Bmsy", fishery.firstYear() + from, years.length - from);
        double[] future = Years.axis(projection.firstYear(), projection.years());
        List<Layer> layers =
                Charts.ribbon(Arrays.copyOfRange(years, from, years.length), history, Style.Colour.BLACK, "fitted");
        List<Layer> lines = new ArrayList<>(List.of(Layer.horizontal(Style.GUIDE, 1)));
        for (int c = 0; c < projection.catches().length; c++) {
            List<Layer> ribbon = Charts.ribbon(
                    future,
                    projection.intervals(sample, c),
                    Style.Colour.series(c),
                    "catch " + projection.labels().get(c));
            layers.add(ribbon.get(0));
            lines.add(ribbon.get(1));
        }
        layers.addAll(lines);
        return Figure.of(
                "projection",
                "Projections under constant catches: medians and 95% intervals",
                YEAR,
                Charts.fromZero("B/Bmsy"),
                layers.toArray(Layer[]::new));
    }
}
