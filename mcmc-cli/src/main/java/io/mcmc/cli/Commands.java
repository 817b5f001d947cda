package io.mcmc.cli;

import io.mcmc.api.InputException;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Tool;
import io.mcmc.cli.command.CompareCommand;
import io.mcmc.cli.command.DiagnoseCommand;
import io.mcmc.cli.command.EffectsCommand;
import io.mcmc.cli.command.EvaluateCommand;
import io.mcmc.cli.command.EvidenceCommand;
import io.mcmc.cli.command.ExportCommand;
import io.mcmc.cli.command.FitCommand;
import io.mcmc.cli.command.ListCommand;
import io.mcmc.cli.command.LooCommand;
import io.mcmc.cli.command.MergeCommand;
import io.mcmc.cli.command.PlotCommand;
import io.mcmc.cli.command.PluginCommand;
import io.mcmc.cli.command.PredictCommand;
import io.mcmc.cli.command.ReportCommand;
import io.mcmc.cli.command.ResumeCommand;
import io.mcmc.cli.command.SummaryCommand;
import io.mcmc.cli.command.ToolCommand;
import io.mcmc.cli.frame.Command;
import io.mcmc.cli.frame.Help;
import io.mcmc.core.plugin.Found;
import io.mcmc.core.plugin.Host;
import io.mcmc.core.plugin.Plugins;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The built-in subcommands. Each is made only when it is named, so that the others cost no start-up time. */
final class Commands {
    /** In the order of the help. */
    static final List<String> NAMES = List.of(
            "list",
            "fit",
            "resume",
            "summary",
            "diagnose",
            "export",
            "evaluate",
            "evidence",
            "compare",
            "loo",
            "predict",
            "effects",
            "plot",
            "report",
            "merge",
            "plugin",
            "completion");

    private Commands() {}

    static Optional<Command> builtIn(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "list" -> new ListCommand();
                    case "fit" -> new FitCommand();
                    case "resume" -> new ResumeCommand();
                    case "summary" -> new SummaryCommand();
                    case "export" -> new ExportCommand();
                    case "evaluate" -> new EvaluateCommand();
                    case "evidence" -> new EvidenceCommand();
                    case "plugin" -> new PluginCommand();
                    case "merge" -> new MergeCommand();
                    case "completion" -> new CompletionCommand();
                    case "diagnose" -> new DiagnoseCommand();
                    case "compare" -> new CompareCommand();
                    case "loo" -> new LooCommand();
                    case "predict" -> new PredictCommand();
                    case "effects" -> new EffectsCommand();
                    case "plot" -> new PlotCommand();
                    case "report" -> new ReportCommand();
                    default -> null;
                });
    }

    /** A built-in command, or else a tool. */
    static Command named(String name, Plugins plugins) {
        Optional<Command> command = builtIn(name);
        if (command.isPresent()) {
            return command.get();
        }
        Optional<Found<Tool>> tool = plugins.find(Tool.class, name);
        if (tool.isPresent()) {
            return new ToolCommand(tool.get().plugin());
        }
        if (plugins.names(ModelProvider.class).contains(name)) {
            throw new InputException(name + " is a model. Use 'mcmc fit " + name + "'.");
        }
        throw plugins.unknown(
                "command", name, all(plugins).stream().map(Command::name).toList());
    }

    static List<Command> all(Plugins plugins) {
        List<Command> all = new ArrayList<>();
        NAMES.forEach(name -> all.add(builtIn(name).orElseThrow()));
        plugins.all(Tool.class).forEach(found -> all.add(new ToolCommand(found.plugin())));
        return all;
    }

    static String overview(Plugins plugins) {
        Map<String, String> rows = new LinkedHashMap<>();
        all(plugins).forEach(each -> rows.put((each.name() + " " + each.operands()).strip(), each.description()));
        return new Help("COMMAND", "Bayesian inference by Markov chain Monte Carlo. Version " + Host.VERSION + ".")
                .table("Commands", rows)
                .text("More", "  'mcmc COMMAND --help' explains a command, and 'mcmc fit MODEL --help' a model.")
                .toString();
    }
}
