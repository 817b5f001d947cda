package io.mcmc.core.table;

import io.mcmc.api.InputException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a text file is laid out, as its first lines show.
 *
 * @param firstDataLine counted from 1 at the top of the file
 */
record Dialect(char separator, DecimalMark decimal, Header header, int firstDataLine) {
    /** The rarer in running text come first, and win a tie. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',');

    /** Splits nothing in a file of one column, and leaves its commas free to be decimal marks. */
    private static final char SINGLE_COLUMN = ';';

    private static final String EXCEL_HINT = "sep=";

    /** Looks at the whole lines that follow those which the options skip. */
    static Dialect detect(String source, String head, ReadOptions options) {
        String text = head.startsWith("\ufeff") ? head.substring(1) : head;
        Optional<Character> stated = options.separator();
        int hinted = EXCEL_HINT.length();
        if (text.startsWith(EXCEL_HINT) && text.length() > hinted && ReadOptions.canSeparate(text.charAt(hinted))) {
            stated = Optional.of(stated.orElse(text.charAt(hinted)));
            text = text.substring(hinted + 1);
        }
        char separator = stated.isPresent() ? stated.get() : likeliestSeparator(source, text, options);
        List<TextRow> sample = sample(source, text, separator, options);
        boolean quotedRows = text.startsWith("\"", text.indexOf('\n') + 1);
        Header.RowNames rowNames = separator == ' ' && quotedRows && text.startsWith("\"")
                ? Header.RowNames.LIKELY
                : separator != ',' || quotedRows ? Header.RowNames.POSSIBLE : Header.RowNames.NAMED;
        Header header = Header.find(source, sample, rowNames);
        List<TextRow> data = sample.subList(header.position() + 1, sample.size());
        if (data.isEmpty()) {
            throw new InputException(source + " has no rows of data below its column names.");
        }
        boolean mayUseCommas = separator != ',' && (header.width() > 1 || text.indexOf(',') >= 0);
        DecimalMark decimal =
                mayUseCommas ? DecimalMark.detect(options, separator == ';', data) : DecimalMark.of(options);
        return new Dialect(separator, decimal, header, data.get(0).line());
    }

    private static char likeliestSeparator(String source, String text, ReadOptions options) {
        char best = SINGLE_COLUMN;
        int bestScore = -1;
        for (char separator : SEPARATORS) {
            int score = text.indexOf(separator) < 0 ? -1 : score(source, text, separator, options);
            if (score > bestScore) {
                best = separator;
                bestScore = score;
            }
        }
        return text.indexOf(' ') >= 0 && isSpaced(source, text, best, options) ? ' ' : best;
    }

    /**
     * Whether single spaces divide the rows alike, as R's {@code write.table} has it, while the likeliest separator
     * does not divide the first. Words alone do not show it, since a column may hold phrases.
     */
    private static boolean isSpaced(String source, String text, char likeliest, ReadOptions options) {
        String header = text.stripLeading().lines().findFirst().orElse("");
        if (header.replaceAll("\"[^\"]*+\"", "").indexOf(likeliest) >= 0) {
            return false;
        }
        List<TextRow> sample;
        try {
            sample = sample(source, text, ' ', options);
        } catch (InputException malformed) {
            return false;
        }
        if (sample.size() < 2) {
            return false;
        }
        boolean quoted = header.startsWith("\"");
        int names = sample.get(0).cells().size();
        int width = sample.get(1).cells().size();
        List<TextRow> rows = sample.subList(1, sample.size());
        long alike = rows.stream()
                .filter(row -> row.cells().size() == width && (quoted || row.filled() == width))
                .count();
        return width > 1
                && (width == names || width == names + 1)
                && 2 * alike > rows.size()
                && (quoted || (names > 1 && rows.stream().anyMatch(row -> row.numbers() > 0)));
    }

    /** How many rows the separator cuts into the same number of cells; negative if it does not fit the file. */
    private static int score(String source, String text, char separator, ReadOptions options) {
        List<TextRow> sample;
        try {
            sample = sample(source, text, separator, options);
        } catch (InputException malformed) {
            // It loses to any that fits. If none does, reading with it gives the refusal.
            return 0;
        }
        Map<Integer, Integer> rowsByWidth = new HashMap<>();
        int score = -1;
        for (TextRow row : sample) {
            if (row.cells().size() > 1) {
                boolean cutsNumbers = score < 0 && row.line() > sample.get(0).line() && row.numbers() == row.filled();
                if (cutsNumbers && separator == ',') {
                    return -1;
                }
                int rows = rowsByWidth.getOrDefault(row.cells().size(), 0) + 1;
                rowsByWidth.put(row.cells().size(), rows);
                score = Math.max(score, rows);
            }
        }
        return score;
    }

    private static List<TextRow> sample(String source, String text, char separator, ReadOptions options) {
        List<TextRow> sample = new ArrayList<>();
        try {
            TextRow.sample(
                    new CsvRows(source, new StringReader(text + CsvRows.END), separator, options.skipRows()), sample);
        } catch (InputException malformed) {
            // The text may merely stop inside a cell of several lines. A real fault is met again in the full reading.
            if (sample.size() < 2) {
                throw malformed;
            }
        }
        return sample;
    }
}
