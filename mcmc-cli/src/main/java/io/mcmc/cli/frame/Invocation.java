package io.mcmc.cli.frame;

import io.mcmc.api.Draws;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.core.Destination;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Source;
import io.mcmc.core.plugin.PluginHome;
import io.mcmc.core.request.Arguments;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One use of a command: what was typed, and the means to act on it. */
public final class Invocation {
    private final Command command;
    private final Arguments arguments;
    private final Console console;
    private final PluginHome home;
    private final Mcmc mcmc;

    public Invocation(Command command, Arguments arguments, Console console, PluginHome home, Mcmc mcmc) {
        this.command = command;
        this.arguments = arguments;
        this.console = console;
        this.home = home;
        this.mcmc = mcmc;
    }

    /** The options, checked against the command's. A command must ask for them before it does any work. */
    public Options options() {
        return options(List.of());
    }

    /** As {@link #options()}, for a command that also takes options which plugins declare. */
    public Options options(List<Option<?>> more) {
        return arguments.check(Shared.join(more, command.options(), Shared.EVERYWHERE));
    }

    public Arguments arguments() {
        return arguments;
    }

    /** The operands, which must number from {@code least} to {@code most}. */
    public List<String> operands(int least, int most) {
        List<String> operands = arguments.operands();
        String usage = " Usage: mcmc " + (command.name() + " " + command.operands()).strip() + " [options]";
        if (operands.size() > most) {
            throw new InputException("'" + operands.get(most) + "' was not expected. Options begin with --, and a value"
                    + " with spaces needs quotes." + usage);
        }
        if (operands.size() < least) {
            throw new InputException("Something is missing." + usage);
        }
        return operands;
    }

    /** The only operand, as a path. */
    public Path path() {
        return Path.of(operands(1, 1).get(0));
    }

    /** The run that the only operand names, or the draws in the files that the operands name. */
    public Source source() {
        return mcmc.source(operands(1, Integer.MAX_VALUE).stream().map(Path::of).toList());
    }

    /** The place that {@code --out} and {@code --force} give, or else a new folder named for a model or tool. */
    public static Destination destination(Options options, String name) {
        Optional<String> out = options.find(Shared.OUT_FOLDER);
        if (out.isPresent() && out.get().isEmpty()) {
            throw new InputException("--out needs the name of a folder.");
        }
        return out.isPresent()
                ? Destination.folder(Path.of(out.get()), options.get(Shared.FORCE))
                : Destination.numbered(Path.of("runs", name.replace('/', '-')));
    }

    /** The quantities that {@code --select} and {@code --derive} ask for. */
    public static Draws selected(Source source, Options options) {
        return source.select(
                options.find(Shared.SELECT).orElse(List.of()),
                options.find(Shared.DERIVE).orElse(List.of()));
    }

    public Console console() {
        return console;
    }

    public PluginHome home() {
        return home;
    }

    /** The library, with the user's plugins and threads. */
    public Mcmc mcmc() {
        return mcmc;
    }
}
