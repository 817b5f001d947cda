package io.mcmc.math.expression;

import io.mcmc.api.InputException;
import java.util.Collection;

/**
 * A position in an expression that the user wrote.
 *
 * @param origin where the text came from, such as {@code --formula}
 * @param offset the index of a character, or the text's length for its end
 */
public record Place(String origin, String text, int offset) {
    private static final int CONTEXT = 50;
    private static final String CUT = "...";

    /** A refusal that shows the text and points at this place. The message is whole sentences. */
    public InputException error(String message) {
        int from = Math.max(0, offset - CONTEXT);
        int to = Math.min(text.length(), offset + CONTEXT);
        String before = (from > 0 ? CUT : "") + text.substring(from, offset);
        String line = before + text.substring(offset, to) + (to < text.length() ? CUT : "");
        String pointer = " ".repeat(before.codePointCount(0, before.length())) + "^";
        return new InputException(origin + ": " + message + "\n  " + line.replaceAll("\\s", " ") + "\n  " + pointer);
    }

    /** As {@link InputException#unknown}, pointing at this place. */
    public InputException unknown(String problem, String name, Collection<String> valid) {
        return error(String.valueOf(InputException.unknown(problem, name, valid).getMessage()));
    }
}
