package io.mcmc.models.latent.ecological;

import io.mcmc.api.Column;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.api.Table;
import io.mcmc.math.regression.Settings;
import io.mcmc.models.latent.input.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The totals of 2 by 2 tables. A table that is empty or lacks a margin has row totals of 0 here, and so no likelihood.
 *
 * @param rows the totals of row 0 and of row 1, by table
 * @param firstColumn the total of column 0
 * @param weights the row totals that are known, also of tables without a likelihood
 */
record Margins(List<String> labels, double[][] rows, double[] firstColumn, double[][] weights) {
    static final Option<String> ID =
            Option.text("id", "COLUMN", "The column that names the tables. Without it, rows are numbered from 1.");
    static final List<Option<String>> COLUMNS = List.of(
            Option.text("r0", "COLUMN", "The total of row 0, the first group.").withDefault("r0"),
            Option.text("r1", "COLUMN", "The total of row 1, the second group.").withDefault("r1"),
            Option.text("c0", "COLUMN", "The total of column 0, the outcome whose chances are reported.")
                    .withDefault("c0"),
            Option.text("c1", "COLUMN", "The total of column 1.").withDefault("c1"));

    private static final double LARGEST_COUNT = 1e9;

    static Margins read(Request request) {
        Table table = request.data();
        int size = table.rows();
        if (size < 2) {
            throw new InputException(
                    "Ecological inference needs at least 2 tables, a row for each, and the data have " + size + ".");
        }
        List<Column> columns = COLUMNS.stream()
                .map(option -> table.column(request.options().get(option)))
                .toList();
        double[][] counts =
                columns.stream().map(column -> counts(table, column)).toArray(double[][]::new);
        Margins margins = new Margins(
                Labels.ofRows(table, request.options().find(ID)),
                new double[2][size],
                new double[size],
                new double[2][size]);
        List<String> unseen = new ArrayList<>();
        for (int t = 0; t < size; t++) {
            double byRows = counts[0][t] + counts[1][t];
            double byColumns = counts[2][t] + counts[3][t];
            if (Math.abs(byRows - byColumns) > 0) {
                throw new InputException(table.locate(t) + ": " + columns.get(0).name() + " + "
                        + columns.get(1).name() + " is "
                        + (long) byRows + ", but " + columns.get(2).name() + " + "
                        + columns.get(3).name() + " is "
                        + (long) byColumns + ". The margins must have the same total.");
            }
            boolean seen = byRows + byColumns > 0;
            for (int g = 0; g < 2; g++) {
                margins.weights[g][t] = Double.isNaN(counts[g][t]) ? 0 : counts[g][t];
                margins.rows[g][t] = seen ? counts[g][t] : 0;
            }
            margins.firstColumn[t] = seen ? counts[2][t] : 0;
            if (!seen) {
                unseen.add(margins.labels.get(t));
            }
        }
        if (unseen.size() == size) {
            throw new InputException("Every table is empty or lacks a margin, so there is nothing to fit.");
        }
        if (!unseen.isEmpty()) {
            request.note("Empty or lacking a margin, and so estimated from the others: " + Settings.list(unseen) + ".");
        }
        return margins;
    }

    private static double[] counts(Table table, Column column) {
        double[] counts = column.numbers();
        for (int row = 0; row < counts.length; row++) {
            if (counts[row] < 0 || counts[row] > LARGEST_COUNT || counts[row] % 1 > 0) {
                throw new InputException(table.locate(row) + ": " + column.name() + " is "
                        + column.text(row).orElse("") + ", but a margin must be a whole number from 0 to "
                        + (long) LARGEST_COUNT + ". Give counts, not shares.");
            }
        }
        return counts;
    }

    int size() {
        return firstColumn.length;
    }

    double total(int table) {
        return rows[0][table] + rows[1][table];
    }

    /** The tables that have a likelihood. */
    IntStream observed() {
        return IntStream.range(0, size()).filter(t -> total(t) > 0);
    }

    /** The same tables with no likelihood. */
    Margins unobserved() {
        return new Margins(labels, new double[2][size()], new double[size()], weights);
    }
}
