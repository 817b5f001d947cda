package io.mcmc.models.popdyn.recruit;

import io.mcmc.api.Column;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.api.Table;
import io.mcmc.math.sample.Moments;
import io.mcmc.models.popdyn.common.Years;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The usable rows of a stock-recruit table, in the order of their years if those are read.
 *
 * @param years empty if they are not
 */
record Broods(
        double[] spawners,
        double[] recruits,
        int[] years,
        int[] tableRows,
        String spawnerColumn,
        String recruitColumn) {
    static final Option<String> SPAWNERS =
            Option.text("spawners", "COLUMN", "The column of spawners.").withDefault("spawners");
    static final Option<String> RECRUITS = Option.text(
                    "recruits", "COLUMN", "The column of recruits, each in the row of the spawners that produced it.")
            .withDefault("recruits");

    private static final int FEWEST = 4;

    static Broods read(Request request, boolean needsYears) {
        Table table = request.data();
        String spawnerColumn = request.options().get(SPAWNERS);
        String recruitColumn = request.options().get(RECRUITS);
        double[] spawners = table.column(spawnerColumn).numbers();
        double[] recruits = table.column(recruitColumn).numbers();
        int[] rows = IntStream.range(0, table.rows())
                .filter(row -> !Double.isNaN(spawners[row] + recruits[row]))
                .toArray();
        int dropped = table.rows() - rows.length;
        if (dropped > 0) {
            request.note("Dropped " + dropped + " of " + table.rows() + " rows for a missing value in '" + spawnerColumn
                    + "' or '" + recruitColumn + "'.");
        }
        if (rows.length < FEWEST) {
            throw new InputException("Only " + rows.length + " rows have both '" + spawnerColumn + "' and '"
                    + recruitColumn + "', and the model needs at least " + FEWEST + ".");
        }
        for (int row : rows) {
            if (spawners[row] <= 0 || recruits[row] <= 0) {
                String column = spawners[row] <= 0 ? spawnerColumn : recruitColumn;
                throw new InputException(table.locate(row) + ": column '" + column + "' has "
                        + table.column(column).text(row).orElse("") + yearOf(request, row) + ". Spawners and recruits"
                        + " must be above 0. Write NA to leave the row out.");
            }
        }
        Optional<Years> years = needsYears || request.options().isGiven(Years.COLUMN) || hasYears(request, rows)
                ? Optional.of(new Years(request, rows))
                : Optional.empty();
        int[] order = years.map(Years::rows).orElse(rows);
        Broods broods = new Broods(
                Arrays.stream(order).mapToDouble(row -> spawners[row]).toArray(),
                Arrays.stream(order).mapToDouble(row -> recruits[row]).toArray(),
                years.map(Years::values).orElse(new int[0]),
                order,
                spawnerColumn,
                recruitColumn);
        if (Moments.isConstant(broods.spawners)) {
            throw new InputException("Column '" + spawnerColumn + "' is the same in every row, so it cannot show how"
                    + " recruitment depends on it.");
        }
        return broods;
    }

    /** Years that are there are checked, though independent residuals do not need them. */
    private static boolean hasYears(Request request, int[] rows) {
        String name = request.options().get(Years.COLUMN);
        if (!request.data().names().contains(name)) {
            return false;
        }
        Column column = request.data().column(name);
        BitSet missing = column.missing();
        return column.isNumeric() && Arrays.stream(rows).noneMatch(missing::get);
    }

    private static String yearOf(Request request, int row) {
        return hasYears(request, new int[] {row})
                ? " in "
                        + request.data()
                                .column(request.options().get(Years.COLUMN))
                                .text(row)
                                .orElse("")
                : "";
    }

    int size() {
        return spawners.length;
    }

    /** Each log(R / S). */
    double[] logRatios() {
        return IntStream.range(0, size())
                .mapToDouble(i -> Math.log(recruits[i] / spawners[i]))
                .toArray();
    }

    double mostSpawners() {
        return Arrays.stream(spawners).max().orElseThrow();
    }
}
