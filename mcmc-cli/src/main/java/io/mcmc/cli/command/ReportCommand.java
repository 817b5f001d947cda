package io.mcmc.cli.command;

import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.cli.frame.Command;
import io.mcmc.cli.frame.Invocation;
import io.mcmc.cli.frame.Shared;
import io.mcmc.cli.frame.Status;
import io.mcmc.core.Source;
import io.mcmc.core.store.OutputFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** {@code mcmc report}. */
public final class ReportCommand implements Command {
    private static final Option<String> OUT =
            Option.text("out", "FILE", "Where it goes.").withDefault("report.html");

    @Override
    public String name() {
        return "report";
    }

    @Override
    public String description() {
        return "Write one HTML file with the model, verdict, tables and figures.";
    }

    @Override
    public String operands() {
        return "SOURCE...";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Shared.SELECT, Shared.DERIVE, OUT, Shared.FORCE);
    }

    @Override
    public Status run(Invocation call) {
        Options options = call.options();
        Path file = Path.of(options.get(OUT));
        OutputFile.requireFree(file, options.get(Shared.FORCE));
        Source source = call.source();
        String html = call.mcmc().report(source, Invocation.selected(source, options));
        OutputFile.write(file, options.get(Shared.FORCE), out -> out.write(html.getBytes(StandardCharsets.UTF_8)));
        return PlotCommand.written(source, "The report is in " + file + ".", options, call.console());
    }
}
