package io.mcmc.cli;

import io.mcmc.api.ModelProvider;
import io.mcmc.api.Option;
import io.mcmc.cli.frame.Command;
import io.mcmc.cli.frame.Help;
import io.mcmc.cli.frame.Shared;
import io.mcmc.cli.frame.Status;
import io.mcmc.core.plugin.Host;
import io.mcmc.core.plugin.Plugins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes the man page and the completion script of the built-in commands and models into the folder that is named. */
public final class Manual {
    private final StringBuilder page = new StringBuilder();

    private Manual() {}

    public static void main(String[] arguments) throws IOException {
        Plugins plugins = Plugins.builtIn();
        Path man = Files.createDirectories(Path.of(arguments[0], "man", "man1"));
        Files.writeString(man.resolve("mcmc.1"), new Manual().write(plugins));
        Path completions = Files.createDirectories(Path.of(arguments[0], "bash-completion", "completions"));
        Files.writeString(completions.resolve("mcmc"), CompletionCommand.script(plugins));
    }

    private String write(Plugins plugins) {
        page.append(".TH MCMC 1 \"\" \"mcmc " + Host.VERSION + "\"\n");
        page.append(".SH NAME\nmcmc \\- Bayesian inference by Markov chain Monte Carlo\n");
        page.append(".SH SYNOPSIS\n.B mcmc\n.I COMMAND\n[options]\n.SH COMMANDS\n");
        for (Command command : Commands.all(plugins)) {
            page.append(
                    ".SS\n" + line("mcmc " + command.name() + " " + command.operands()) + line(command.description()));
            options(command.options());
        }
        page.append(".SH OPTIONS OF EVERY COMMAND\n");
        options(Shared.EVERYWHERE);
        page.append(".SH MODELS\n" + line("'mcmc fit MODEL --help' gives a model's options and priors."));
        plugins.all(ModelProvider.class)
                .forEach(found -> term(found.plugin().name(), found.plugin().description()));
        page.append(".SH ENVIRONMENT\n");
        term("JAVA_HOME, JAVA_OPTS", "The Java to use, and further options for it, such as -Xmx8g.");
        term("MCMC_HOME", "Holds your plugins folder. Default: ~/.mcmc.");
        term("MCMC_PLUGIN_PATH", "Further jars, folders and .java files of plugins, with colons between them.");
        page.append(".SH EXIT STATUS\n");
        for (Status status : Status.values()) {
            term(Integer.toString(status.code()), status.meaning());
        }
        return page.toString();
    }

    private void options(List<Option<?>> options) {
        options.forEach(option -> term("--" + option.name() + " " + option.label(), Help.describe(option)));
    }

    private void term(String term, String meaning) {
        page.append(".TP\n\\fB" + line(term.strip()) + "\\fR" + line(meaning));
    }

    /** Text that roff shows as it is. */
    private static String line(String text) {
        return "\\&"
                + text.replace("\\", "\\e")
                        .replace("-", "\\-")
                        .replace("'", "\\(aq")
                        .replace('\n', ' ') + "\n";
    }
}
