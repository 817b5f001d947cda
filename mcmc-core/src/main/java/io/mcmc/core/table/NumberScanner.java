package io.mcmc.core.table;

import com.fasterxml.jackson.core.io.NumberInput;
import java.nio.charset.StandardCharsets;

/** Reads decimal numbers out of bytes, correctly rounded, and holds the last one read. For one thread. */
final class NumberScanner {
    static final int NO_NUMBER = -1;

    /** The {@link #decimals} of a number written with an exponent, or with more digits than a double keeps. */
    static final byte FREE_FORM = -1;

    private static final int LONG_DIGITS = 18;
    private static final long EXACT_DIGITS_BELOW = 1_000_000_000_000_000L;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };

    private final char mark;
    private double value;
    private byte decimals;
    private boolean labelLike;

    NumberScanner(char mark) {
        this.mark = mark;
    }

    double value() {
        return value;
    }

    /** How many digits followed the mark. With the value, that is enough to write the number again. */
    byte decimals() {
        return decimals;
    }

    /** Whether the spelling may matter more than the value: {@code 007}, {@code +1}, {@code 1E3}, or a very long integer. */
    boolean isLabelLike() {
        return labelLike;
    }

    /** Whether the whole text is a finite number. */
    boolean scan(String text) {
        byte[] bytes = text.concat("\n").getBytes(StandardCharsets.ISO_8859_1);
        return scan(bytes, 0) == text.length();
    }

    /**
     * Reads as much as forms a finite number. A line end must follow somewhere in the array.
     *
     * @return the position after the number, or {@link #NO_NUMBER}
     */
    int scan(byte[] bytes, int start) {
        int sign = bytes[start];
        int first = sign == '-' || sign == '+' ? start + 1 : start;
        int at = first;
        long digits = 0;
        int next;
        while ((next = bytes[at]) >= '0' && next <= '9') {
            digits = digits * 10 + (next - '0');
            at++;
        }
        int whole = at - first;
        int fraction = 0;
        if (next == mark) {
            while ((next = bytes[++at]) >= '0' && next <= '9') {
                digits = digits * 10 + (next - '0');
                fraction++;
            }
        }
        if (whole + fraction == 0) {
            return NO_NUMBER;
        }
        labelLike = (whole > 1 && bytes[first] == '0') || (sign == '+' && fraction == 0);
        if (whole + fraction > LONG_DIGITS || digits >= EXACT_DIGITS_BELOW || next == 'e' || next == 'E') {
            return scanFreeForm(bytes, start, at, fraction == 0);
        }
        // Both operands are exact, so the one division rounds correctly (Clinger 1990).
        double size = digits / POWERS_OF_TEN[fraction];
        value = sign == '-' ? -size : size;
        decimals = (byte) fraction;
        return at;
    }

    private int scanFreeForm(byte[] bytes, int start, int endOfDigits, boolean integer) {
        int at = endOfDigits;
        boolean signedExponent = false;
        if (bytes[at] == 'e' || bytes[at] == 'E') {
            signedExponent = bytes[at + 1] == '-' || bytes[at + 1] == '+';
            int exponent = at + (signedExponent ? 2 : 1);
            at = exponent;
            while (bytes[at] >= '0' && bytes[at] <= '9') {
                at++;
            }
            if (at == exponent) {
                return NO_NUMBER;
            }
        }
        String text = new String(bytes, start, at - start, StandardCharsets.ISO_8859_1);
        value = NumberInput.parseDouble(text.replace(mark, '.'), true);
        decimals = FREE_FORM;
        labelLike |= integer && !signedExponent;
        return Double.isFinite(value) ? at : NO_NUMBER;
    }
}
