package io.mcmc.models.changepoint.model;

import io.mcmc.api.Column;
import io.mcmc.api.Figure;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.api.Table;
import io.mcmc.math.regression.TimeOrder;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows' labels. They name the rows and nothing more: each row is one step, whatever their spacing. */
public final class Timeline {
    public static final Option<String> TIME = Option.text(
            "time",
            "COLUMN",
            "Labels for the rows: increasing numbers or dates, or any distinct text. Default: row numbers.");

    private static final double DAYS_A_YEAR = 365.2425;

    private final int rows;
    private final @Nullable Column column;

    /** The numbers, or the days of the dates; empty for other labels. */
    private final double[] times;

    private final boolean numeric;

    private Timeline(int rows, @Nullable Column column) {
        this.rows = rows;
        this.column = column;
        times = column == null ? new double[0] : column.times().orElse(new double[0]);
        numeric = column != null && column.isNumeric();
    }

    public static Timeline read(Request request) {
        Table table = request.data();
        Optional<String> name = request.options().find(TIME);
        if (name.isEmpty()) {
            TimeOrder.require(request, Optional.empty(), false);
            return new Timeline(table.rows(), null);
        }
        Column column = table.column(name.get());
        if (!column.missing().isEmpty()) {
            throw new InputException(table.locate(column.missing().nextSetBit(0)) + ": the time " + column.name()
                    + " is missing. Give every row a label, or leave --time out.");
        }
        Timeline timeline = new Timeline(table.rows(), column);
        timeline.requireDistinct(table);
        TimeOrder.require(request, Optional.of(column), false);
        if (!timeline.numeric) {
            request.note("The draws of a break are row numbers; the tables give its " + column.name() + ".");
        }
        return timeline;
    }

    private void requireDistinct(Table table) {
        Set<String> seen = new HashSet<>();
        for (int row = 0; row < rows; row++) {
            if (numeric ? row > 0 && times[row] == times[row - 1] : !seen.add(label(row))) {
                throw new InputException(table.locate(row) + ": the time " + name() + " repeats '" + label(row)
                        + "'. Keep one row for each time, or leave --time out.");
            }
            // A break is stored as its label if that is a number, and is found again by a search.
            if (row > 0 && numeric && times[row] < times[row - 1]) {
                throw new InputException(table.locate(row) + ": the time " + name() + " goes back from '"
                        + label(row - 1) + "' to '" + label(row) + "'. Sort the rows by it.");
            }
        }
    }

    public int rows() {
        return rows;
    }

    String name() {
        return column == null ? "row" : column.name();
    }

    String label(int row) {
        return column == null
                ? Integer.toString(row + 1)
                : column.text(row).orElseThrow().strip();
    }

    /** What a break at a row is stored as: its label if that is a number, and else its row number from 1. */
    double value(int row) {
        return numeric ? times[row] : row + 1;
    }

    /** The inverse of {@link #value}. */
    int rowOf(double value) {
        return numeric ? Arrays.binarySearch(times, value) : (int) value - 1;
    }

    /** Where a row lies along {@link #axis}. */
    double place(int row) {
        return hasDates() ? 1970 + times[row] / DAYS_A_YEAR : value(row);
    }

    Figure.Axis axis() {
        return Figure.Axis.linear(hasDates() ? "year" : numeric ? name() : "row");
    }

    private boolean hasDates() {
        return !numeric && times.length > 0;
    }
}
