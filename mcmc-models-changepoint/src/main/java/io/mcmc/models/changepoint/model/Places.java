package io.mcmc.models.changepoint.model;

import io.mcmc.api.Column;
import io.mcmc.api.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds where in a series the rows to be predicted lie. */
final class Places {
    /** The place of a row that comes after the series, or has no known time. */
    static final int BEYOND = Integer.MAX_VALUE;

    private static final double DAYS_A_YEAR = 365.2425;

    private Places() {}

    /** For each row of a table, the series' row with the same label, or else the one nearest in time. */
    static int[] of(Timeline timeline, Table rows, boolean own) {
        int[] places = new int[rows.rows()];
        // An unlabelled series goes by row numbers, whatever a predictor of that name holds.
        boolean numbered = timeline.name().equals("row");
        if (!rows.names().contains(timeline.name()) || (own && numbered)) {
            Arrays.setAll(places, row -> own ? row : BEYOND);
            return places;
        }
        Map<String, Integer> labelled = new HashMap<>();
        IntStream.range(0, timeline.rows()).forEach(row -> labelled.put(timeline.label(row), row));
        double[] known =
                IntStream.range(0, timeline.rows()).mapToDouble(timeline::place).toArray();
        Column column = rows.column(timeline.name());
        Arrays.setAll(
                places, row -> labelled.getOrDefault(column.text(row).orElse("").strip(), BEYOND));
        if (Arrays.stream(places).anyMatch(place -> place == BEYOND)) {
            times(timeline, column)
                    .ifPresent(times -> Arrays.setAll(
                            places, row -> places[row] == BEYOND ? nearest(known, times[row]) : places[row]));
        }
        return places;
    }

    /** A column's times as {@link Timeline#place} has them, if it has any. Among dates, a number counts days. */
    private static Optional<double[]> times(Timeline timeline, Column column) {
        boolean dated = timeline.place(0) != timeline.value(0);
        if (!dated && !column.isNumeric()) {
            return Optional.empty();
        }
        return column.times()
                .map(times -> dated
                        ? Arrays.stream(times)
                                .map(days -> 1970 + days / DAYS_A_YEAR)
                                .toArray()
                        : times);
    }

    private static int nearest(double[] known, double time) {
        int found = Arrays.binarySearch(known, time);
        if (found >= 0) {
            return found;
        }
        int next = -found - 1;
        if (next == known.length) {
            return BEYOND;
        }
        return next > 0 && time - known[next - 1] <= known[next] - time ? next - 1 : next;
    }
}
