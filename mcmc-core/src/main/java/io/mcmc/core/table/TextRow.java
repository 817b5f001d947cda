package io.mcmc.core.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * A row of a file that is not empty, before its cells are read as numbers.
 *
 * @param line where it starts in the file, from 1
 * @param cells {@linkplain Words#tidy tidied}
 * @param quotedNa the cells that were written {@code "NA"}, with the quotes
 */
record TextRow(int line, List<String> cells, Set<Integer> quotedNa) {
    TextRow(int line, List<String> cells) {
        this(line, cells, Set.of());
    }

    String cell(int index) {
        return index < cells.size() ? cells.get(index) : "";
    }

    TextRow paddedTo(int width) {
        List<String> padded = new ArrayList<>(cells);
        padded.addAll(Collections.nCopies(Math.max(0, width - cells.size()), ""));
        return new TextRow(line, padded, quotedNa);
    }

    /** How many cells are not empty. */
    int filled() {
        return cells.size() - Collections.frequency(cells, "");
    }

    /** The number of cells up to the last that is not empty. */
    int extent() {
        int extent = cells.size();
        while (extent > 0 && cells.get(extent - 1).isEmpty()) {
            extent--;
        }
        return extent;
    }

    /** How many cells are numbers. */
    int numbers() {
        NumberScanner points = new NumberScanner('.');
        NumberScanner commas = new NumberScanner(',');
        int numbers = 0;
        for (String cell : cells) {
            if (points.scan(cell) || commas.scan(cell)) {
                numbers++;
            }
        }
        return numbers;
    }

    /** Takes rows from the top of a file: enough to see how it is laid out. */
    static void sample(Iterator<TextRow> rows, List<TextRow> sample) {
        int cells = 0;
        while (sample.size() < (cells < 1000 ? 100 : 20) && rows.hasNext()) {
            TextRow row = rows.next();
            sample.add(row);
            cells += row.cells.size();
        }
    }
}
