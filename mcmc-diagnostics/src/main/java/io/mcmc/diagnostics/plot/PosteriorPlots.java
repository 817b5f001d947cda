package io.mcmc.diagnostics.plot;

import io.mcmc.api.Draws;
import io.mcmc.api.Figure;
import io.mcmc.api.Figure.Axis;
import io.mcmc.api.Figure.Panel;
import io.mcmc.api.InputException;
import io.mcmc.api.Layer;
import io.mcmc.api.Style;
import io.mcmc.api.Style.Colour;
import io.mcmc.api.Style.Weight;
import io.mcmc.api.Transition;
import io.mcmc.api.Workers;
import io.mcmc.diagnostics.text.Digits;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Intervals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Figures that show the posterior, with all chains pooled. */
public final class PosteriorPlots {
    private static final Style POSTERIOR = Style.of(Colour.BLUE);
    private static final Style DIVERGENT = Style.of(Colour.RED).labelled("Divergent");
    private static final int MOST_OVERLAID = 6;
    private static final int MOST_NAMED_BARS = 8;
    private static final int MOST_PAIRED = 5;
    private static final int MOST_IN_FOREST = 60;
    private static final int SCATTER_POINTS = 800;

    private PosteriorPlots() {}

    /** A panel with the density of each quantity, up to 24. */
    public static Figure density(Draws draws) {
        return Panels.each("density", "Posterior distributions", draws, 3, q -> densityPanel(draws, q));
    }

    /** The densities of the first six quantities, on one pair of axes. */
    public static Figure overlaid(Draws draws) {
        int count = Math.min(MOST_OVERLAID, draws.quantities().size());
        List<Curve> curves =
                IntStream.range(0, count).mapToObj(q -> curve(draws, q)).toList();
        if (curves.stream().map(Curve::discrete).distinct().count() > 1) {
            throw new InputException(
                    "Densities and the probabilities of whole numbers cannot share an axis. Choose quantities of one sort with --select, or use --kind density.");
        }
        Layer[] layers = IntStream.range(0, count)
                .mapToObj(q -> curves.get(q).filled(Style.of(Colour.series(q)).labelled(Panels.name(draws, q))))
                .flatMap(List::stream)
                .toArray(Layer[]::new);
        return Figure.of(
                "overlay",
                Panels.title("Posterior distributions", count, draws),
                Axis.linear("Value"),
                curves.get(0).heightAxis(),
                layers);
    }

    /** Each quantity's posterior against its prior, given as draws of the same quantities. */
    public static Figure againstPrior(Draws posterior, Draws prior) {
        return Panels.each("prior", "Prior and posterior", posterior, 3, q -> {
            Curve after = curve(posterior, q);
            Curve before = curve(prior, q);
            List<Layer> layers = new ArrayList<>(after.filled(POSTERIOR.labelled("Posterior")));
            Style style = new Style(Colour.RED, Weight.DASHED, "Prior");
            layers.add(
                    before.discrete()
                            ? new Layer.Points(style, before.x(), before.y())
                            : new Layer.Line(style, before.x(), before.y()));
            double margin = after.to() - after.from();
            Axis values = Axis.linear(Panels.name(posterior, q));
            if (!after.discrete()) {
                values = values.between(
                        Math.max(Math.min(before.from(), after.from()), after.from() - margin),
                        Math.min(Math.max(before.to(), after.to()), after.to() + margin));
            }
            return new Panel("", values, after.heightAxis(), layers);
        });
    }

    /** A scatter plot of every pair among the first five quantities, with their densities on the diagonal. */
    public static Figure pairs(Draws draws) {
        return pairs(draws, Optional.empty());
    }

    /** The same, with the draws marked whose transitions diverged. */
    public static Figure pairs(Draws draws, Optional<Draws> transitions) {
        double[] flags = transitions
                .map(noted -> Chains.pooled(noted.values(Transition.DIVERGENT)))
                .orElse(new double[0]);
        int[] divergent =
                IntStream.range(0, flags.length).filter(i -> flags[i] == 1).toArray();
        int shown = Math.min(MOST_PAIRED, draws.quantities().size());
        List<double[]> points = IntStream.range(0, shown)
                .mapToObj(q -> Panels.thinned(Chains.pooled(draws.values(q)), SCATTER_POINTS))
                .toList();
        List<double[]> marked = IntStream.range(0, divergent.length > 0 ? shown : 0)
                .mapToObj(q -> Chains.pooled(draws.values(q)))
                .map(all -> Panels.thinned(
                        Arrays.stream(divergent).mapToDouble(i -> all[i]).toArray(), SCATTER_POINTS))
                .toList();
        List<Panel> panels = new ArrayList<>();
        for (int row = 0; row < shown; row++) {
            for (int column = 0; column < shown; column++) {
                Layer scatter = new Layer.Points(POSTERIOR.with(Weight.FAINT), points.get(column), points.get(row));
                List<Layer> layers = marked.isEmpty()
                        ? List.of(scatter)
                        : List.of(scatter, new Layer.Points(DIVERGENT, marked.get(column), marked.get(row)));
                panels.add(
                        row == column
                                ? densityPanel(draws, row)
                                : new Panel(
                                        "",
                                        Axis.linear(Panels.name(draws, column)),
                                        Axis.linear(Panels.name(draws, row)),
                                        layers));
            }
        }
        return new Figure("pairs", Panels.title("Pairs of quantities", shown, draws), shown, panels);
    }

    /** The medians and the 50% and 95% intervals of the first 60 quantities, on one axis. */
    public static Figure forest(Draws draws, Workers workers) {
        int shown = Math.min(MOST_IN_FOREST, draws.quantities().size());
        Intervals outer = Intervals.of(shown, q -> Chains.pooled(draws.values(q)), 0.95, workers);
        Intervals inner = Intervals.of(shown, q -> Chains.pooled(draws.values(q)), 0.5, workers);
        double[] rows = Curve.grid(0, 1, shown);
        List<Layer> layers = new ArrayList<>();
        if (Arrays.stream(outer.lower()).anyMatch(end -> end < 0)
                && Arrays.stream(outer.upper()).anyMatch(end -> end > 0)) {
            layers.add(Layer.vertical(Style.GUIDE, 0));
        }
        layers.add(new Layer.Segments(POSTERIOR.labelled("95% interval"), outer.lower(), rows, outer.upper(), rows));
        layers.add(new Layer.Segments(
                POSTERIOR.with(Weight.BOLD).labelled("50% interval"), inner.lower(), rows, inner.upper(), rows));
        layers.add(new Layer.Points(Style.of(Colour.BLACK).labelled("Median"), inner.median(), rows));
        List<String> names =
                IntStream.range(0, shown).mapToObj(q -> Panels.name(draws, q)).toList();
        return Figure.of(
                "forest",
                Panels.title("Posterior intervals", shown, draws),
                Axis.linear("Value"),
                Axis.named("", names),
                layers.toArray(Layer[]::new));
    }

    private static Panel densityPanel(Draws draws, int quantity) {
        Curve curve = curve(draws, quantity);
        String name = Panels.name(draws, quantity);
        if (curve.discrete() && curve.x().length <= MOST_NAMED_BARS) {
            List<String> values = Arrays.stream(curve.x())
                    .mapToObj(x -> Digits.significant(x, 5))
                    .toList();
            Curve placed = new Curve(Curve.grid(0, 1, values.size()), curve.y(), true);
            return new Panel("", Axis.named(name, values), curve.heightAxis(), placed.filled(POSTERIOR));
        }
        return new Panel("", Axis.linear(name), curve.heightAxis(), curve.filled(POSTERIOR));
    }

    private static Curve curve(Draws draws, int quantity) {
        return Curve.of(
                Chains.pooled(draws.values(quantity)),
                draws.quantities().get(quantity).support());
    }
}
