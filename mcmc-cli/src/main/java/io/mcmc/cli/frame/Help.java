package io.mcmc.cli.frame;

import io.mcmc.api.Option;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** A page of help, laid out by picocli. */
public final class Help {
    private static final int WIDTH = 110;

    private final String usage;
    private final String description;
    private final StringBuilder sections = new StringBuilder();

    public Help(String usage, String description) {
        this.usage = usage;
        this.description = description;
    }

    /** The page of a command that has nothing more to say. */
    public static Help of(Command command) {
        return new Help(command.name() + " " + command.operands(), command.description())
                .options("Options", Shared.join(command.options(), Shared.EVERYWHERE));
    }

    public Help options(String title, List<Option<?>> options) {
        Map<String, String> rows = new LinkedHashMap<>();
        for (Option<?> option : options) {
            rows.put(("--" + option.name() + " " + option.label()).strip(), describe(option));
        }
        return table(title, rows);
    }

    /** An option's help, with its default and whether it may be repeated. */
    public static String describe(Option<?> option) {
        boolean showsDefault =
                option.defaultValue().isPresent() && !option.label().isEmpty();
        return option.help()
                + (option.isRepeatable() ? " Repeatable." : "")
                + (showsDefault ? " Default: " + option.defaultValue().get() + "." : "");
    }

    /** Adds a section of terms and their meanings, unless there are none. */
    public Help table(String title, Map<String, String> rows) {
        if (rows.isEmpty()) {
            return this;
        }
        int longest = rows.keySet().stream().mapToInt(String::length).max().orElse(0);
        int termWidth = Math.min(longest, WIDTH / 3) + 4;
        CommandLine.Help.TextTable table = CommandLine.Help.TextTable.forColumns(
                CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF),
                new CommandLine.Help.Column(termWidth, 2, CommandLine.Help.Column.Overflow.SPAN),
                new CommandLine.Help.Column(WIDTH - termWidth, 1, CommandLine.Help.Column.Overflow.WRAP));
        table.indentWrappedLines = 0;
        rows.forEach(table::addRowValues);
        return text(
                title, table.toString().replace(System.lineSeparator(), "\n").stripTrailing());
    }

    public Help text(String title, String text) {
        sections.append('\n').append(title).append(":\n").append(text).append('\n');
        return this;
    }

    @Override
    public String toString() {
        return "Usage: mcmc " + usage.strip() + " [options]\n\n" + description.strip() + "\n" + sections;
    }
}
