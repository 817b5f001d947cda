package io.mcmc.core.formula;

import io.mcmc.api.Table;
import java.util.BitSet;
import java.util.Objects;

/** The rows of a table that a design keeps. */
final class Rows {
    private final Table table;
    private final int size;
    private final int[] kept;

    Rows(Table table, BitSet dropped) {
        this.table = table;
        this.size = table.rows() - dropped.cardinality();
        this.kept = new int[dropped.isEmpty() ? 0 : size];
        for (int row = 0, tableRow = -1; row < kept.length; row++) {
            tableRow = dropped.nextClearBit(tableRow + 1);
            kept[row] = tableRow;
        }
    }

    static Rows all(Table table) {
        return new Rows(table, new BitSet());
    }

    int size() {
        return size;
    }

    boolean areAll() {
        return size == table.rows();
    }

    int tableRow(int row) {
        return kept.length == 0 ? Objects.checkIndex(row, size) : kept[row];
    }

    String locate(int row) {
        return table.locate(tableRow(row));
    }

    /** The values in these rows: the same array if they are all the rows. */
    double[] select(double[] values) {
        if (areAll()) {
            return values;
        }
        double[] selected = new double[size];
        for (int row = 0; row < size; row++) {
            selected[row] = values[kept[row]];
        }
        return selected;
    }
}
