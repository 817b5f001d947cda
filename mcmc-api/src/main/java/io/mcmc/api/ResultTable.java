package io.mcmc.api;

import java.util.List;

/**
 * A table for users. A cell is a {@link String}, a {@link Boolean} or a {@link Number}; NaN means undefined.
 * A {@link java.math.BigDecimal} is shown with just the digits that it has.
 *
 * @param name a key for files and JSON, such as {@code geweke}
 */
public record ResultTable(String name, String title, List<String> columns, List<List<Object>> rows) {
    public ResultTable {
        columns = List.copyOf(columns);
        rows = List.copyOf(rows);
        for (List<Object> row : rows) {
            if (row.size() != columns.size()) {
                throw new IllegalArgumentException("table " + name + " has columns " + columns + " but a row " + row);
            }
        }
    }
}
