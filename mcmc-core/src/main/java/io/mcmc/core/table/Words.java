package io.mcmc.core.table;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What the words in a data file mean. */
final class Words {
    private static final Set<String> MISSING =
            Set.of("", ".", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "\\N");

    /** These may be levels of a text column: {@code Na} is sodium, and {@code null} a genotype. */
    private static final Set<String> MISSING_AMONG_NUMBERS = Set.of("na", "n/a", "n.a.", "nan", "null", "?");

    private static final Map<String, Boolean> ANSWERS = Map.of("true", true, "yes", true, "false", false, "no", false);
    private static final Set<String> TOTALS = Set.of("total", "totals", "grand total", "sum");
    private static final int MOST_QUOTED = 60;

    private Words() {}

    /** Drops the padding, and composes accents so that text which looks the same is the same. */
    static String tidy(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isPadding(text.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(text.charAt(end - 1))) {
            end--;
        }
        return normalise(text.substring(start, end), false);
    }

    /** The same for words that differ only as typists make them differ: in case, width or a final full stop. */
    static String fold(String word) {
        String folded = lower(normalise(word, true));
        return folded.endsWith(".") ? folded.substring(0, folded.length() - 1) : folded;
    }

    static boolean isMissing(String word) {
        return MISSING.contains(word) || isStataCode(word);
    }

    /** Stata's missing values with a reason, {@code .a} to {@code .z}. */
    private static boolean isStataCode(String word) {
        return word.length() == 2 && word.charAt(0) == '.' && word.charAt(1) >= 'a' && word.charAt(1) <= 'z';
    }

    static boolean isMissingAmongNumbers(String word) {
        return MISSING_AMONG_NUMBERS.contains(lower(word));
    }

    /** What a word for yes or no says; empty for other words. */
    static Optional<Boolean> answer(String word) {
        return Optional.ofNullable(ANSWERS.get(lower(word)));
    }

    static boolean isTotal(String word) {
        return TOTALS.contains(lower(word));
    }

    /** Whether a word is a number in a form that we do not read, such as {@code 1,234}, {@code 12%} or {@code (3.5)}. */
    static boolean resemblesNumber(String word) {
        if (word.equalsIgnoreCase("inf") || word.equalsIgnoreCase("-inf")) {
            return true;
        }
        return !Character.isLetter(word.charAt(0))
                && Numerals.DRESSED.matcher(word).matches();
    }

    /** Whether a word would be a number under one decimal mark or the other. */
    static boolean mayNeedDecimalMark(String word) {
        return Numerals.MARKED.matcher(word).matches();
    }

    /** A word for a message, cut short if need be. */
    static String quote(String word) {
        return "'" + (word.length() > MOST_QUOTED ? word.substring(0, MOST_QUOTED) + "..." : word) + "'";
    }

    /** Code-point order, which {@link String#compareTo} departs from beyond the basic plane. */
    static int compare(String left, String right) {
        for (int i = 0; i < left.length() && i < right.length(); i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    private static boolean isPadding(char character) {
        return character <= ' ' || Character.isSpaceChar(character) || character == '\ufeff';
    }

    private static String normalise(String text, boolean compatibility) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > Byte.MAX_VALUE) {
                return Normalizer.normalize(text, compatibility ? Normalizer.Form.NFKC : Normalizer.Form.NFC);
            }
        }
        return text;
    }

    private static String lower(String word) {
        return word.toLowerCase(Locale.ROOT);
    }

    private static final class Numerals {
        static final Pattern MARKED = Pattern.compile("-?\\d++(?:[,.'\\h]\\d{3}){0,6}[,.'\\h]\\d++");
        static final Pattern DRESSED = Pattern.compile("[-+(\\u2212]?\\p{Sc}?\\h?"
                + "(?:\\p{Nd}{1,3}(?:[,.'\\h]\\p{Nd}{3}){1,6}|\\p{Nd}*+)(?:[.,]\\p{Nd}++)?(?<=\\p{Nd})"
                + "(?:[eE][-+]?\\d++)?\\h?[-%)\\p{Sc}]?");
    }
}
