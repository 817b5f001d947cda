package io.mcmc.cli.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Rows of cells, laid out in columns. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final BitSet flushLeft = new BitSet();

    /** A table whose first {@code labels} columns are flush left, and the rest flush right. */
    public TextTable(int labels) {
        flushLeft.set(0, labels);
    }

    public TextTable alignLeft(int column) {
        flushLeft.set(column);
        return this;
    }

    public TextTable add(String... cells) {
        return add(List.of(cells));
    }

    public TextTable add(List<String> cells) {
        rows.add(cells);
        return this;
    }

    /** The lines, each with its end. */
    @Override
    public String toString() {
        int[] widths = new int[0];
        for (List<String> row : rows) {
            widths = Arrays.copyOf(widths, Math.max(widths.length, row.size()));
            for (int column = 0; column < row.size(); column++) {
                widths[column] = Math.max(widths[column], Printable.width(row.get(column)));
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.size(); column++) {
                String cell = row.get(column).replace('\n', ' ');
                String padding = " ".repeat(widths[column] - Printable.width(cell));
                line.append(flushLeft.get(column) ? cell + padding : padding + cell)
                        .append("  ");
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
