package io.mcmc.core.table;

import java.util.List;
import java.util.Optional;

/**
 * Where a table's rows came from.
 *
 * @param lines each row's line in the file; empty if there was no file
 * @param remarks what the user should know of how the file was read
 * @param missingCodes the values of {@code --missing} that it was read with
 * @param whole the table that they are one group of, if they are
 */
record Origin(String source, int[] lines, List<String> remarks, List<String> missingCodes, Optional<Whole> whole) {
    static Origin withoutFile() {
        return new Origin("the data", new int[0], List.of(), List.of(), Optional.empty());
    }

    static String locate(String source, int row, int line) {
        return source + ", row " + (row + 1) + " (line " + line + ")";
    }

    String locate(int row) {
        return lines.length == 0 ? source + ", row " + (row + 1) : locate(source, row, lines[row]);
    }
}
