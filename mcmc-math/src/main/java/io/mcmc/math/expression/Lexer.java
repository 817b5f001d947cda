package io.mcmc.math.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the words of an expression, one at a time, as the parser asks for them. */
final class Lexer {
    private static final String ESCAPE_CODES = "ntr\\\"'`";
    private static final String ESCAPED = "\n\t\r\\\"'`";
    private static final List<Operator> OPERATORS = List.of(Operator.values());
    private static final String OTHER_POWER = "**";

    private final String text;
    private final String origin;
    private int at;

    Lexer(String text, String origin) {
        this.text = text;
        this.origin = origin;
    }

    /** The first character of the next word, or -1 at the end. */
    int peek() {
        while (at < text.length()
                && (Character.isWhitespace(text.charAt(at)) || Character.isSpaceChar(text.charAt(at)))) {
            at++;
        }
        return current();
    }

    /** Where the next word starts. */
    Place place() {
        peek();
        return new Place(origin, text, at);
    }

    boolean take(char symbol) {
        return peek() == symbol && takeAdjacent(symbol);
    }

    /** The longest operator that starts here, which stays unread. */
    @Nullable
    Operator peekOperator() {
        peek();
        if (text.startsWith(OTHER_POWER, at)) {
            return Operator.POWER;
        }
        Operator longest = null;
        for (Operator operator : OPERATORS) {
            if (text.startsWith(operator.symbol(), at)
                    && (longest == null
                            || operator.symbol().length() > longest.symbol().length())) {
                longest = operator;
            }
        }
        return longest;
    }

    /** Reads the operator that {@link #peekOperator} found. */
    void skip(Operator operator) {
        at += text.startsWith(OTHER_POWER, at)
                ? OTHER_POWER.length()
                : operator.symbol().length();
    }

    boolean atNumber() {
        return isDigit(peek()) || (current() == '.' && at + 1 < text.length() && isDigit(text.charAt(at + 1)));
    }

    double number() {
        Place start = place();
        skipDigits();
        if (takeAdjacent('.')) {
            skipDigits();
        }
        if (takeAdjacent('e') || takeAdjacent('E')) {
            if (!takeAdjacent('+')) {
                takeAdjacent('-');
            }
            if (!isDigit(current())) {
                throw start.error("This number's exponent has no digits.");
            }
            skipDigits();
        }
        double value = Double.parseDouble(text.substring(start.offset(), at));
        takeAdjacent('L');
        if (continuesName(current())) {
            throw start.error("A letter follows this number. Write a product as 2*x, and put a name that starts with a"
                    + " digit in `backticks`.");
        }
        return value;
    }

    boolean atName() {
        return peek() == '`' || startsName(current());
    }

    /** A plain or backticked name, with any index in square brackets as it was written. */
    String name() {
        Place start = place();
        if (current() == '`') {
            String name = quoted();
            if (name.isEmpty()) {
                throw start.error("There is no name between these backticks.");
            }
            return name + index();
        }
        while (continuesName(current())) {
            at += Character.charCount(current());
        }
        return text.substring(start.offset(), at) + index();
    }

    private String index() {
        int start = at;
        if (!takeAdjacent('[')) {
            return "";
        }
        for (int open = 1; open > 0; at++) {
            switch (current()) {
                case '[' -> open++;
                case ']' -> open--;
                case -1 -> throw new Place(origin, text, start).error("This '[' is never closed.");
                default -> {}
            }
        }
        return text.substring(start, at);
    }

    /** The text between the quotation mark that stands here and its partner. */
    String quoted() {
        Place start = place();
        char mark = text.charAt(at++);
        StringBuilder value = new StringBuilder();
        while (!takeAdjacent(mark)) {
            if (current() < 0) {
                throw start.error("This " + mark + " is never closed.");
            }
            if (takeAdjacent('\\')) {
                int code = ESCAPE_CODES.indexOf(current());
                if (code < 0) {
                    throw new Place(origin, text, at - 1).error("Unknown escape. Write a backslash as \\\\.");
                }
                value.append(ESCAPED.charAt(code));
            } else {
                value.append(text.charAt(at));
            }
            at++;
        }
        return value.toString();
    }

    /** The inverse of {@link #quoted}. */
    static String quote(String value, char mark) {
        StringBuilder quoted = new StringBuilder().append(mark);
        for (int i = 0; i < value.length(); i++) {
            char each = value.charAt(i);
            int code = ESCAPED.indexOf(each);
            if (code >= 0 && (each == mark || each == '\\' || Character.isISOControl(each))) {
                quoted.append('\\').append(ESCAPE_CODES.charAt(code));
            } else {
                quoted.append(each);
            }
        }
        return quoted.append(mark).toString();
    }

    /** Whether a name can be written without backticks. */
    static boolean isPlain(String name) {
        Lexer lexer = new Lexer(name, "");
        if (!startsName(lexer.current()) || lexer.atNumber()) {
            return false;
        }
        while (continuesName(lexer.current())) {
            lexer.at += Character.charCount(lexer.current());
        }
        return lexer.current() < 0;
    }

    private int current() {
        return at < text.length() ? text.codePointAt(at) : -1;
    }

    private boolean takeAdjacent(char symbol) {
        boolean found = current() == symbol;
        if (found) {
            at++;
        }
        return found;
    }

    private void skipDigits() {
        while (isDigit(current())) {
            at++;
        }
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private static boolean startsName(int character) {
        return character == '.' || Character.isLetter(character);
    }

    private static boolean continuesName(int character) {
        return character == '.' || (Character.isUnicodeIdentifierPart(character) && !Character.isISOControl(character));
    }
}
