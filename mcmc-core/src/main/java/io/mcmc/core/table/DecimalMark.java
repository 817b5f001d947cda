package io.mcmc.core.table;

import java.util.List;
import java.util.regex.Pattern;

/**
 * How a file writes its numbers.
 *
 * @param mark the decimal point or comma, or {@link #UNSETTLED}
 * @param stated whether the user gave it. If not, {@code 1,234} is left unread, though {@code 1,234.5} is not.
 * @param doubted whether it is a point in a file with semicolons, whose maker may well group thousands with points
 */
record DecimalMark(char mark, boolean stated, boolean doubted) {
    static final DecimalMark POINT = new DecimalMark('.', false, false);

    /** No number is read with a fraction, so each that has a mark is refused until the user says what it means. */
    private static final char UNSETTLED = '\uffff';

    private static final char TYPOGRAPHIC_MINUS = '\u2212';

    /** The stated mark, or else the point. */
    static DecimalMark of(ReadOptions options) {
        return options.decimal().isPresent() ? new DecimalMark(options.decimal().get(), true, false) : POINT;
    }

    /** The stated mark, or else the one that the first rows bear out. A number such as {@code 1,234} bears out neither. */
    static DecimalMark detect(ReadOptions options, boolean semicolons, List<TextRow> sample) {
        if (options.decimal().isPresent()) {
            return of(options);
        }
        Evidence points = Evidence.of('.', sample);
        Evidence commas = Evidence.of(',', sample);
        if (commas.clear > points.clear) {
            return new DecimalMark(',', false, false);
        }
        boolean mayGroupThousands = semicolons && points.clear == 0 && points.doubtful > 0;
        return mayGroupThousands ? new DecimalMark(UNSETTLED, false, false) : new DecimalMark('.', false, semicolons);
    }

    /** A typeset number as a program would write it. Other text stays as unreadable as it was. */
    String respelt(String text) {
        return ungrouped(text.replace(TYPOGRAPHIC_MINUS, '-'));
    }

    /** The text without the marks between its thousands, if it is beyond doubt a number that has them. */
    private String ungrouped(String text) {
        boolean settled = stated || (text.indexOf(mark) > 0 && !Character.isLetter(text.charAt(0)));
        if (!settled
                || !(mark == '.' ? Grouped.BY_COMMAS : Grouped.BY_POINTS)
                        .matcher(text)
                        .matches()) {
            return text;
        }
        StringBuilder number = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char each = text.charAt(i);
            if (each == mark || each == '-' || Character.isDigit(each)) {
                number.append(each);
            }
        }
        return number.toString();
    }

    private record Evidence(int clear, int doubtful) {
        static Evidence of(char mark, List<TextRow> sample) {
            NumberScanner scanner = new NumberScanner(mark);
            DecimalMark supposed = new DecimalMark(mark, false, false);
            int clear = 0;
            int doubtful = 0;
            for (TextRow row : sample) {
                for (String written : row.cells()) {
                    String cell = scanner.scan(written) ? written : supposed.respelt(written);
                    int at = cell.indexOf(mark);
                    if (at >= 0 && scanner.scan(cell)) {
                        int whole = cell.startsWith("-") ? at - 1 : at;
                        if (cell.length() - at == 4 && whole > 0 && whole <= 3 && cell.charAt(at - whole) != '0') {
                            doubtful++;
                        } else {
                            clear++;
                        }
                    }
                }
            }
            return new Evidence(clear, doubtful);
        }
    }

    private static final class Grouped {
        static final Pattern BY_COMMAS = Pattern.compile("-?[1-9]\\d{0,2}(?:[,'\\h]\\d{3}){1,6}(?:\\.\\d+)?");
        static final Pattern BY_POINTS = Pattern.compile("-?[1-9]\\d{0,2}(?:[.'\\h]\\d{3}){1,6}(?:,\\d+)?");
    }
}
