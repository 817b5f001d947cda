package io.mcmc.core.formula;

import io.mcmc.api.DesignRules;
import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The rows of a table that miss a value in any of some columns. */
final class MissingValues {
    private static final int MOST_LISTED = 8;

    private final Table table;
    private final BitSet rows = new BitSet();
    private final List<String> counts = new ArrayList<>();

    MissingValues(Table table, Set<String> columns) {
        this.table = table;
        for (String name : columns) {
            BitSet missing = table.column(name).missing();
            if (!missing.isEmpty()) {
                rows.or(missing);
                counts.add(missing.cardinality() + " in " + name);
            }
        }
    }

    /** The other rows, of which there must be some. */
    Rows completeRows() {
        if (rows.cardinality() == table.rows()) {
            throw new InputException(
                    rows.isEmpty()
                            ? "The data have no rows."
                            : "No rows are left: each misses a value that the formula uses (" + byColumn() + ").");
        }
        return new Rows(table, rows);
    }

    /** Tells the user how many there are, if there are any. */
    void report(DesignRules.Missing fate, Consumer<String> notes) {
        if (!rows.isEmpty()) {
            String counted = rows.cardinality() + " of " + table.rows() + " rows";
            notes.accept(
                    fate == DesignRules.Missing.LEAVE_GAP
                            ? "Missing values leave gaps at " + counted + " (" + byColumn()
                                    + "). Such a row keeps its place, and adds nothing to the likelihood."
                            : "Dropped " + counted + " for missing values (" + byColumn() + ").");
        }
    }

    private String byColumn() {
        int listed = Math.min(counts.size(), MOST_LISTED);
        return String.join(", ", counts.subList(0, listed)) + (listed < counts.size() ? ", and others" : "");
    }
}
