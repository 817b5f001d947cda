package io.mcmc.models.latent.input;

import io.mcmc.api.Column;
import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The names of a table's rows. */
public final class Labels {
    private Labels() {}

    /** The text of the id column, or the row numbers from 1 if there is none. Blank and repeated ids are refused. */
    public static List<String> ofRows(Table table, Optional<String> id) {
        List<String> labels = new ArrayList<>();
        if (id.isEmpty()) {
            for (int row = 1; row <= table.rows(); row++) {
                labels.add(Integer.toString(row));
            }
            return labels;
        }
        Column column = table.column(id.get());
        Map<String, Integer> rows = new HashMap<>();
        for (int row = 0; row < table.rows(); row++) {
            String label = required(table, column, row);
            Integer earlier = rows.put(label, row);
            if (earlier != null) {
                throw new InputException(table.locate(row) + ": " + column.name() + " is '" + label + "', as it is at "
                        + table.locate(earlier) + ". Give each row an id of its own, or leave out --id.");
            }
            labels.add(label);
        }
        return labels;
    }

    /** A cell that names something, and so may not be blank. */
    public static String required(Table table, Column column, int row) {
        return column.text(row)
                .orElseThrow(() -> new InputException(
                        table.locate(row) + ": " + column.name() + " is missing. Give the row a label there."));
    }
}
