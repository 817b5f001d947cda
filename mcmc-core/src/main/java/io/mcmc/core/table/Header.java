package io.mcmc.core.table;

import io.mcmc.api.InputException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A file's column names.
 *
 * @param names one for each cell of a row, up to the last that has a name; empty where there is none
 * @param position the header's place among the sampled rows; those before it are titles
 * @param rowNames the unnamed cell that labels each row, as R writes one, or {@link #NO_ROW_NAMES}
 */
record Header(List<String> names, int position, int line, int rowNames) {
    static final int NO_ROW_NAMES = -1;

    /** Whether the header may be a cell shorter than the rows, as R's {@code write.table} has it. */
    enum RowNames {
        /** It may not. */
        NAMED,
        /** It may, if it is like no title and the rows hold numbers. */
        POSSIBLE,
        /** It may, since it and the rows start with quotes as R's do. */
        LIKELY
    }

    /** Finds the names among a file's first rows. */
    static Header find(String source, List<TextRow> sample, RowNames rowNames) {
        if (sample.isEmpty()) {
            throw new InputException(source + " is empty. It needs a row of column names, and then the data.");
        }
        TextRow first = sample.get(0);
        if (rowNames != RowNames.NAMED && omitsRowNames(sample, rowNames == RowNames.LIKELY)) {
            List<String> names = new ArrayList<>(first.cells());
            names.add(0, "");
            return checked(source, new TextRow(first.line(), names), 0, 0);
        }
        BitSet inUse = columnsInUse(sample);
        int position = position(sample, inUse);
        TextRow row = sample.get(position);
        int leftmost = Math.max(inUse.nextSetBit(0), 0);
        return checked(source, row, position, row.cell(leftmost).isEmpty() ? leftmost : NO_ROW_NAMES);
    }

    int width() {
        return names.size();
    }

    /** The columns that most of the later rows fill. */
    private static BitSet columnsInUse(List<TextRow> sample) {
        List<TextRow> later = sample.subList(sample.size() / 2, sample.size());
        int width = 0;
        for (TextRow row : later) {
            width = Math.max(width, row.extent());
        }
        BitSet inUse = new BitSet();
        for (int column = 0; column < width; column++) {
            int filled = 0;
            for (TextRow row : later) {
                filled += row.cell(column).isEmpty() ? 0 : 1;
            }
            inUse.set(column, 2 * filled > later.size());
        }
        return inUse;
    }

    /**
     * The first row that names every column in use, the leftmost aside. If that row looks like data, the header is
     * rather an earlier one with a gap in it, which is refused later.
     */
    private static int position(List<TextRow> sample, BitSet inUse) {
        int firstOfSeveralCells = -1;
        for (int position = 0; position < sample.size(); position++) {
            TextRow row = sample.get(position);
            if (namesAll(row, inUse) && !isTitle(sample, position)) {
                return firstOfSeveralCells >= 0 && row.numbers() > 0 ? firstOfSeveralCells : position;
            }
            if (firstOfSeveralCells < 0 && row.filled() > 1) {
                firstOfSeveralCells = position;
            }
        }
        return Math.max(firstOfSeveralCells, 0);
    }

    /** Whether a row is one cell above a wider row of words. That shows a title even where the data are sparse. */
    private static boolean isTitle(List<TextRow> sample, int position) {
        TextRow row = sample.get(position);
        TextRow next = sample.get(Math.min(position + 1, sample.size() - 1));
        return row.filled() == 1 && next.extent() > row.extent() && next.numbers() == 0;
    }

    private static boolean namesAll(TextRow row, BitSet inUse) {
        int second = inUse.nextSetBit(inUse.nextSetBit(0) + 1);
        for (int column = second; column >= 0; column = inUse.nextSetBit(column + 1)) {
            if (row.cell(column).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    private static boolean omitsRowNames(List<TextRow> sample, boolean likely) {
        TextRow first = sample.get(0);
        if (first.filled() < (likely ? 1 : 2) || first.filled() < first.cells().size() || sample.size() < 2) {
            return false;
        }
        Set<String> labels = new HashSet<>();
        boolean lastIsFilled = false;
        for (TextRow row : sample.subList(1, sample.size())) {
            if (row.cells().size() != first.cells().size() + 1 || !labels.add(row.cell(0))) {
                return false;
            }
            lastIsFilled |= row.extent() == row.cells().size();
        }
        return lastIsFilled && (likely || sample.get(1).numbers() > 0);
    }

    private static Header checked(String source, TextRow row, int position, int rowNames) {
        List<String> names = row.cells().subList(0, row.extent());
        if (names.size() > Limits.COLUMNS) {
            throw Limits.exceeded(source, Limits.COLUMNS, "columns");
        }
        if (row.numbers() == row.filled() && !countsUp(names)) {
            throw new InputException(source + ", line " + row.line() + ": there are only numbers where the column"
                    + " names should be. Add a row of names above the data.");
        }
        Map<String, Integer> seen = new HashMap<>();
        for (int column = 0; column < names.size(); column++) {
            String name = names.get(column);
            Integer earlier = name.isEmpty() ? null : seen.putIfAbsent(name, column);
            if (earlier != null) {
                throw new InputException(source + ", line " + row.line() + ": the column name " + Words.quote(name)
                        + " is repeated, in columns " + (earlier + 1) + " and " + (column + 1) + ". Rename one of"
                        + " them or, if the names are further down, give --skip-rows.");
            }
        }
        return new Header(names, position, row.line(), rowNames);
    }

    /** Whether the names are whole numbers that rise in equal steps, as those of years, items or states may. */
    private static boolean countsUp(List<String> names) {
        NumberScanner scanner = new NumberScanner('.');
        List<Double> values = new ArrayList<>();
        for (String name : names) {
            if (scanner.scan(name) && scanner.decimals() == 0) {
                values.add(scanner.value());
            } else if (!name.isEmpty()) {
                return false;
            }
        }
        double step = values.size() > 2 ? values.get(1) - values.get(0) : 1;
        for (int i = 1; i < values.size(); i++) {
            if (values.get(i) - values.get(i - 1) != step) {
                return false;
            }
        }
        return values.size() > 1 && step > 0;
    }
}
