package io.mcmc.cli.command;

import io.mcmc.api.Figure;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.cli.frame.Command;
import io.mcmc.cli.frame.Console;
import io.mcmc.cli.frame.Invocation;
import io.mcmc.cli.frame.Shared;
import io.mcmc.cli.frame.Status;
import io.mcmc.core.Plots;
import io.mcmc.core.Source;
import io.mcmc.core.store.OutputFile;
import io.mcmc.diagnostics.drawing.PictureFormat;
import java.nio.file.Path;
import java.util.List;

/** {@code mcmc plot}. */
public final class PlotCommand implements Command {
    private static final Option<String> KIND = Option.text(
                    "kind",
                    "KIND",
                    String.join(", ", Plots.OF_DRAWS) + ", " + String.join(", ", Plots.OF_RUNS)
                            + ", or a figure of the model.")
            .withDefault("density");
    private static final Option<String> TITLE = Option.text("title", "TEXT", "Replaces the title.");
    private static final Option<String> X_LABEL =
            Option.text("x-label", "TEXT", "Replaces the horizontal label of a figure with one panel.");
    private static final Option<String> OUT =
            Option.text("out", "FILE", "Where it goes: a name that ends in .svg, .png or .pdf.");

    @Override
    public String name() {
        return "plot";
    }

    @Override
    public String description() {
        return "Draw a figure as SVG, PNG or PDF.";
    }

    @Override
    public String operands() {
        return "SOURCE...";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(KIND, Shared.SELECT, Shared.DERIVE, TITLE, X_LABEL, OUT, Shared.FORCE);
    }

    @Override
    public Status run(Invocation call) {
        Options options = call.options();
        Path file = Path.of(options.find(OUT)
                .orElseThrow(() -> new InputException("Give --out FILE, ending in .svg, .png or .pdf.")));
        PictureFormat format = PictureFormat.of(file);
        OutputFile.requireFree(file, options.get(Shared.FORCE));
        Source source = call.source();
        Figure figure = call.mcmc()
                .plot(source)
                .figure(
                        options.get(KIND),
                        options.find(Shared.SELECT).orElse(List.of()),
                        options.find(Shared.DERIVE).orElse(List.of()));
        byte[] picture = format.draw(relabelled(figure, options));
        OutputFile.write(file, options.get(Shared.FORCE), out -> out.write(picture));
        return written(source, figure.title() + ": " + file, options, call.console());
    }

    private static Figure relabelled(Figure figure, Options options) {
        List<Figure.Panel> panels = figure.panels();
        if (options.isGiven(X_LABEL)) {
            if (panels.size() > 1) {
                throw new InputException("--x-label needs a figure of one panel, and this has " + panels.size()
                        + ". Choose one quantity with --select, or use --kind overlay.");
            }
            Figure.Panel only = panels.get(0);
            Figure.Axis x = only.x();
            Figure.Axis labelled =
                    new Figure.Axis(options.get(X_LABEL), x.lower(), x.upper(), x.logarithmic(), x.categories());
            panels = List.of(new Figure.Panel(only.title(), labelled, only.y(), only.layers()));
        }
        return new Figure(figure.name(), options.find(TITLE).orElse(figure.title()), figure.columns(), panels);
    }

    /** Pictures are how one looks into draws that have not converged, so making them is no failure. */
    static Status written(Source source, String message, Options options, Console console) {
        if (!source.convergence().converged()) {
            console.warn("The draws have not converged. 'mcmc diagnose' says why.");
        }
        if (!options.get(Shared.QUIET)) {
            console.println(message);
        }
        return Status.DONE;
    }
}
