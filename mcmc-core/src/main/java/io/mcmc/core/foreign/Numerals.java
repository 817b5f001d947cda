package io.mcmc.core.foreign;

import java.util.Locale;
import java.util.OptionalDouble;

/** Numbers as R, Stan and BUGS write them, which includes those that are not finite. */
final class Numerals {
    private Numerals() {}

    /** The value of a word such as {@code -Inf} or {@code nan}; empty for any other text. */
    static OptionalDouble nonFinite(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> OptionalDouble.of(Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> OptionalDouble.of(Double.NEGATIVE_INFINITY);
            case "na", "nan", "-nan" -> OptionalDouble.of(Double.NaN);
            default -> OptionalDouble.empty();
        };
    }

    /** Empty if the text is no number. */
    static OptionalDouble parse(String text) {
        if (text.isEmpty() || Character.isLetter(text.charAt(text.length() - 1))) {
            return nonFinite(text);
        }
        try {
            return OptionalDouble.of(com.fasterxml.jackson.core.io.NumberInput.parseDouble(text, true));
        } catch (NumberFormatException malformed) {
            return OptionalDouble.empty();
        }
    }
}
