package io.mcmc.api;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A typed setting, declared once and usually kept in a constant. Its name is written without the leading hyphens. It
 * takes a value, which is text wherever it comes from: the command line, a configuration file or a Java caller.
 */
public final class Option<T> {
    private final String name;
    private final String label;
    private final String help;
    private final boolean repeatable;
    private final Function<List<String>, T> parser;
    private final @Nullable String defaultValue;

    private Option(
            String name,
            String label,
            String help,
            boolean repeatable,
            Function<List<String>, T> parser,
            @Nullable String defaultValue) {
        this.name = name;
        this.label = label;
        this.help = help;
        this.repeatable = repeatable;
        this.parser = parser;
        this.defaultValue = defaultValue;
    }

    /**
     * An option of any type.
     *
     * @param label stands for the value in the help, such as {@code COLUMN}
     * @param parser throws {@link InputException} on a bad value
     */
    public static <T> Option<T> of(String name, String label, String help, Function<String, T> parser) {
        return new Option<>(name, label, help, false, values -> parser.apply(values.get(0)), null);
    }

    public static Option<String> text(String name, String label, String help) {
        return of(name, label, help, value -> value);
    }

    /** Text that may be given any number of times. */
    public static Option<List<String>> repeated(String name, String label, String help) {
        return new Option<>(name, label, help, true, List::copyOf, null);
    }

    /** A finite number. */
    public static Option<Double> number(String name, String help) {
        return of(name, "X", help, value -> parseNumber(name, value));
    }

    /** Finite numbers with commas between them. */
    public static Option<double[]> numbers(String name, String help) {
        return of(
                name,
                "X[,X...]",
                help,
                value -> Arrays.stream(value.split(",", -1))
                        .mapToDouble(each -> parseNumber(name, each))
                        .toArray());
    }

    /** A whole number, which may be written as {@code 1e5}. */
    public static Option<Integer> integer(String name, String help) {
        return of(name, "N", help, value -> {
            double number = parseNumber(name, value);
            if (number != (int) number) {
                throw new InputException("--" + name + " needs a whole number of at most " + Integer.MAX_VALUE
                        + ", not '" + value + "'.");
            }
            return (int) number;
        });
    }

    public static Option<String> choice(String name, String help, List<String> choices) {
        return of(name, String.join("|", choices), help, value -> {
            if (!choices.contains(value)) {
                throw InputException.unknown("--" + name + " cannot be '" + value + "'", value, choices);
            }
            return value;
        });
    }

    /** This option with a default, written as users would. */
    public Option<T> withDefault(String value) {
        return new Option<>(name, label, help, repeatable, parser, value);
    }

    public String name() {
        return name;
    }

    public String label() {
        return label;
    }

    public String help() {
        return help;
    }

    public boolean isRepeatable() {
        return repeatable;
    }

    public Optional<String> defaultValue() {
        return Optional.ofNullable(defaultValue);
    }

    T parse(List<String> values) {
        if (values.size() > 1 && !repeatable) {
            throw new InputException("--" + name + " is given " + values.size() + " times. Give it once.");
        }
        return parser.apply(values);
    }

    private static double parseNumber(String name, String text) {
        try {
            double number = new BigDecimal(text.strip()).doubleValue();
            if (Double.isFinite(number)) {
                return number;
            }
            throw new InputException("--" + name + " needs a finite number; '" + text + "' is too large.");
        } catch (NumberFormatException notANumber) {
            throw new InputException("--" + name + " needs a number, not '" + text + "'.", notANumber);
        }
    }
}
