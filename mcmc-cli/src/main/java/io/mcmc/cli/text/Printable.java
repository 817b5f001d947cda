package io.mcmc.cli.text;

/** Users' text, made safe for a terminal. */
public final class Printable {
    private static final char REPLACEMENT = '\uFFFD';

    private Printable() {}

    /** Replaces what a terminal would obey instead of show, but keeps the ends of lines. */
    public static String lines(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            char c = characters[i];
            boolean reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
            if (c != '\n' && (Character.isISOControl(c) || reorders)) {
                characters[i] = c == '\t' ? ' ' : REPLACEMENT;
            }
        }
        return new String(characters);
    }

    /** The columns that text takes up: two for each East Asian character, and none for an accent. */
    static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int c = text.codePointAt(i);
            boolean wide = (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF00 && c <= 0xFF60) || c >= 0x1F300;
            width += wide ? 2 : Character.getType(c) == Character.NON_SPACING_MARK ? 0 : 1;
        }
        return width;
    }
}
