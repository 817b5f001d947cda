package io.mcmc.core;

import io.mcmc.api.Draws;
import io.mcmc.api.Figure;
import io.mcmc.api.Illustrated;
import io.mcmc.api.InputException;
import io.mcmc.core.draws.Selection;
import io.mcmc.diagnostics.plot.ChainPlots;
import io.mcmc.diagnostics.plot.PosteriorPlots;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The figures of a source, as data. {@link PictureFormat#draw} makes a file of one. */
public final class Plots {
    /** The kinds that need only draws. */
    public static final List<String> OF_DRAWS =
            List.of("trace", "density", "overlay", "rank", "autocorrelation", "pairs", "forest");
    /** The kinds that need a run's model, but are not its own. */
    public static final List<String> OF_RUNS = List.of("prior", "check", "prior-check");

    private final Mcmc mcmc;
    private final Source source;

    Plots(Mcmc mcmc, Source source) {
        this.mcmc = mcmc;
        this.source = source;
    }

    /** Whether a kind shows chosen quantities, as opposed to the data or a model's own subject. */
    public static boolean takesSelection(String kind) {
        return OF_DRAWS.contains(kind) || kind.equals("prior");
    }

    /** A figure of all the stored quantities, or as many as it has room for. */
    public Figure figure(String kind) {
        return figure(kind, List.of(), List.of());
    }

    /**
     * A figure of some quantities, chosen as in {@link Source#select}, except that definitions without names stand alone.
     *
     * @param kind a standard one, or the name of one of the model's {@link #own} figures
     */
    public Figure figure(String kind, List<String> names, List<String> definitions) {
        if (!takesSelection(kind)) {
            Figure figure = whole(kind);
            if (!names.isEmpty() || !definitions.isEmpty()) {
                throw new InputException(
                        "The figure '" + kind + "' is not of chosen quantities. Leave out --select and --derive.");
            }
            return figure;
        }
        Draws draws = chosen(source, names, definitions);
        return kind.equals("prior")
                ? PosteriorPlots.againstPrior(draws, chosen(PriorDraws.of(mcmc, run(kind)), names, definitions))
                : of(kind, draws);
    }

    /** The figures that the model describes; none for draws from elsewhere. */
    public List<Figure> own() {
        return source instanceof Run run && run.hasModel() && run.model() instanceof Illustrated model
                ? model.figures(run.draws(), mcmc.workers())
                : List.of();
    }

    Figure of(String kind, Draws draws) {
        return switch (kind) {
            case "trace" -> ChainPlots.trace(draws);
            case "rank" -> ChainPlots.rank(draws);
            case "autocorrelation" -> ChainPlots.autocorrelation(draws);
            case "density" -> PosteriorPlots.density(draws);
            case "overlay" -> PosteriorPlots.overlaid(draws);
            case "pairs" -> PosteriorPlots.pairs(draws, source.transitions());
            case "forest" -> PosteriorPlots.forest(draws, mcmc.workers());
            default -> throw new IllegalArgumentException(kind + " is no figure of draws");
        };
    }

    private Figure whole(String kind) {
        if (OF_RUNS.contains(kind)) {
            Prediction prediction = mcmc.predict(run(kind));
            return (kind.equals("check") ? prediction : prediction.underPrior()).checkFigure();
        }
        List<Figure> own = own();
        List<String> kinds = Stream.of(
                        OF_DRAWS, OF_RUNS, own.stream().map(Figure::name).toList())
                .flatMap(List::stream)
                .toList();
        return own.stream()
                .filter(figure -> figure.name().equals(kind))
                .findFirst()
                .orElseThrow(() -> new InputException(source.name() + " has no figure '" + kind + "'. The kinds are: "
                        + String.join(", ", kinds) + "."));
    }

    private Run run(String kind) {
        if (!(source instanceof Run run)) {
            throw new InputException(
                    "The figure '" + kind + "' needs a run's model, and " + source.name() + " holds only draws.");
        }
        return run;
    }

    private static Draws chosen(Source from, List<String> names, List<String> definitions) {
        Draws draws = from.select(names, definitions);
        int first = names.isEmpty() && !definitions.isEmpty()
                ? from.draws().quantities().size()
                : 0;
        return Selection.of(
                draws, IntStream.range(first, draws.quantities().size()).boxed().toList());
    }
}
