package io.mcmc.core.table;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/**
 * What settles an ambiguous data file. Whatever is absent is worked out from the file.
 *
 * @param skipRows how many lines to pass over before looking for the column names
 * @param sheet a workbook's sheet, by name or by position from 1
 * @param missing further codes for a missing value, each {@code CODE,CODE} or {@code COLUMN=CODE,CODE}
 */
public record ReadOptions(
        Optional<Character> separator,
        Optional<Character> decimal,
        Charset encoding,
        int skipRows,
        Optional<String> sheet,
        List<String> missing) {
    public static final ReadOptions DEFAULT =
            new ReadOptions(Optional.empty(), Optional.empty(), StandardCharsets.UTF_8, 0, Optional.empty());

    private static final Option<String> SEPARATOR = Option.text(
            "separator", "CHAR", "What separates the data file's columns: one character, 'tab' or 'space'.");
    private static final Option<String> DECIMAL =
            Option.choice("decimal", "The data file's decimal mark.", List.of(".", ","));
    private static final Option<String> ENCODING = Option.text(
                    "encoding", "NAME", "The data file's encoding, such as windows-1252 or UTF-16.")
            .withDefault("UTF-8");
    private static final Option<Integer> SKIP_ROWS = Option.integer(
                    "skip-rows", "How many lines above the data file's column names to pass over.")
            .withDefault("0");
    private static final Option<String> SHEET =
            Option.text("sheet", "NAME", "The workbook's sheet, by name or by position from 1.");
    private static final Option<List<String>> MISSING = Option.repeated(
            "missing",
            "[COLUMN=]CODE,...",
            "Further codes for a missing value, such as -999, in one column or in all.");

    /** The options of every command that reads a data file. */
    public static final List<Option<?>> OPTIONS = List.of(SEPARATOR, DECIMAL, ENCODING, SKIP_ROWS, SHEET, MISSING);

    public ReadOptions {
        missing = List.copyOf(missing);
        if (skipRows < 0) {
            throw new InputException("--skip-rows cannot be negative.");
        }
        if (decimal.isPresent() && decimal.get() != '.' && decimal.get() != ',') {
            throw new InputException("--decimal needs '.' or ',', not '" + decimal.get() + "'.");
        }
        if (separator.isPresent() && !canSeparate(separator.get())) {
            throw new InputException("--separator cannot be a letter, a digit, a sign, a point, a quote or a line"
                    + " end. Give a character such as ',' or ';', or 'tab' or 'space'.");
        }
    }

    /** With no codes of the user's own for a missing value. */
    public ReadOptions(
            Optional<Character> separator,
            Optional<Character> decimal,
            Charset encoding,
            int skipRows,
            Optional<String> sheet) {
        this(separator, decimal, encoding, skipRows, sheet, List.of());
    }

    ReadOptions withEncoding(Charset other) {
        return new ReadOptions(separator, decimal, other, skipRows, sheet, missing);
    }

    /** Takes the values of {@link #OPTIONS}. */
    public static ReadOptions from(Options options) {
        return new ReadOptions(
                character(options, SEPARATOR),
                character(options, DECIMAL),
                charset(options.get(ENCODING)),
                options.get(SKIP_ROWS),
                options.find(SHEET),
                options.find(MISSING).orElse(List.of()));
    }

    static boolean canSeparate(char separator) {
        return !Character.isLetterOrDigit(separator) && "+-.\"\r\n".indexOf(separator) < 0;
    }

    private static Optional<Character> character(Options options, Option<String> option) {
        if (!options.isGiven(option)) {
            return Optional.empty();
        }
        String value = options.get(option);
        return Optional.of(
                switch (value) {
                    case "tab", "\\t" -> '\t';
                    case "space" -> ' ';
                    default -> {
                        if (value.length() != 1) {
                            throw new InputException("--" + option.name()
                                    + " needs one character, 'tab' or 'space', not '" + value + "'.");
                        }
                        yield value.charAt(0);
                    }
                });
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw InputException.unknown(
                    "--encoding cannot be '" + name + "'",
                    name,
                    Charset.availableCharsets().keySet());
        }
    }
}
