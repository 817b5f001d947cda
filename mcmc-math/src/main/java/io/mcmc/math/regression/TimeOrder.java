package io.mcmc.math.regression;

import io.mcmc.api.Column;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.api.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Refuses a series whose rows are not in the order of time, as far as its labels or a calendar column can tell. */
public final class TimeOrder {
    public static final Option<String> OPTION = Option.choice(
                    "row-order",
                    "checked refuses rows that their labels, or a column such as year, put out of time order."
                            + " file takes them as they come.",
                    List.of("checked", "file"))
            .withDefault("checked");

    /** The options under which no series is refused. */
    public static final Map<String, List<String>> UNCHECKED = Map.of(OPTION.name(), List.of("file"));

    private static final Pattern CALENDAR = Pattern.compile("(?i)year|yr|date|datetime|timestamp");

    /** Such a column may hold durations or go round in cycles, so it counts only if it falls throughout. */
    private static final Pattern PERIOD = Pattern.compile("(?i)time|t|period|quarter|month|week|day|wave");

    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final Pattern YEAR = Pattern.compile("(?<!\\d)(1[5-9]|2[01])\\d\\d(?!\\d)");

    /** Larger than any number of a period within a year. */
    private static final double PERIODS = 1e6;

    private TimeOrder() {}

    /**
     * Checks the request's data, by the labels if they can be placed in time.
     *
     * @param reversible whether the model is the same with time running backwards
     */
    public static void require(Request request, Optional<Column> labels, boolean reversible) {
        if (request.options().get(OPTION).equals("file")) {
            return;
        }
        Table table = request.data();
        Optional<Places> placed = labels.flatMap(column -> Places.of(column, table.rows()));
        if (placed.isPresent()) {
            placed.get().require(table, reversible);
            return;
        }
        List<Places> clocks = new ArrayList<>();
        for (String name : table.names()) {
            if (CALENDAR.matcher(name).matches() || PERIOD.matcher(name).matches()) {
                Places.of(table.column(name), table.rows()).ifPresent(clocks::add);
            }
        }
        if (clocks.stream()
                .anyMatch(clock -> clock.goes(1).isPresent() && clock.goes(-1).isEmpty())) {
            return;
        }
        for (Places clock : clocks) {
            if (CALENDAR.matcher(clock.column.name()).matches() || clock.goes(1).isEmpty()) {
                clock.require(table, reversible);
            }
        }
    }

    /** Numbers in the order of a column's times; NaN where it is missing. */
    private record Places(Column column, double[] values) {
        static Optional<Places> of(Column column, int rows) {
            Optional<double[]> times;
            try {
                times = column.times();
            } catch (InputException ambiguousDates) {
                // Their years can still be told.
                times = Optional.empty();
            }
            return times.or(() -> byNumbers(column, rows)).map(values -> new Places(column, values));
        }

        /** The first row at which time moves in a direction, and the row from which it does. */
        Optional<int[]> goes(int direction) {
            for (int row = 0, last = -1; row < values.length; row++) {
                if (!Double.isNaN(values[row])) {
                    if (last >= 0 && direction * (values[row] - values[last]) > 0) {
                        return Optional.of(new int[] {last, row});
                    }
                    last = row;
                }
            }
            return Optional.empty();
        }

        void require(Table table, boolean reversible) {
            Optional<int[]> back = goes(-1);
            if (back.isPresent() && !(reversible && goes(1).isEmpty())) {
                int[] rows = back.get();
                throw new InputException(table.locate(rows[1]) + ": " + column.name() + " goes back from '"
                        + column.text(rows[0]).orElse("") + "' to '"
                        + column.text(rows[1]).orElse("")
                        + "', and the model takes the rows as a series in time. Sort the rows by it, or give"
                        + " --row-order file if their order is right.");
            }
        }
    }

    /** Places labels that differ in one number, as wave9 and wave10 do, or that hold a year, as Spring 2020 does. */
    private static Optional<double[]> byNumbers(Column column, int rows) {
        if (!column.missing().isEmpty()) {
            return Optional.empty();
        }
        List<String> labels = IntStream.range(0, rows)
                .mapToObj(row -> column.text(row).orElseThrow().strip())
                .toList();
        Optional<double[]> counted = varyingNumber(labels);
        if (counted.isPresent()
                || !labels.stream()
                        .allMatch(label -> YEAR.matcher(label).results().count() == 1)) {
            return counted;
        }
        double[] places = varyingNumber(labels.stream()
                        .map(label -> YEAR.matcher(label).replaceFirst(""))
                        .toList())
                .filter(periods -> Arrays.stream(periods).allMatch(period -> period < PERIODS))
                .orElse(new double[labels.size()]);
        for (int row = 0; row < places.length; row++) {
            String year = YEAR.matcher(labels.get(row))
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group();
            places[row] += PERIODS * Double.parseDouble(year);
        }
        return Optional.of(places);
    }

    /** The one number in which the labels differ, if they are otherwise the same. */
    private static Optional<double[]> varyingNumber(List<String> labels) {
        if (labels.stream()
                        .map(label -> NUMBER.matcher(label).replaceAll("0"))
                        .distinct()
                        .count()
                != 1) {
            return Optional.empty();
        }
        double[][] numbers = labels.stream()
                .map(label -> NUMBER.matcher(label)
                        .results()
                        .mapToDouble(number -> Double.parseDouble(number.group()))
                        .toArray())
                .toArray(double[][]::new);
        List<double[]> varying = IntStream.range(0, numbers[0].length)
                .mapToObj(
                        k -> Arrays.stream(numbers).mapToDouble(each -> each[k]).toArray())
                .filter(values -> Arrays.stream(values).anyMatch(value -> value != values[0]))
                .toList();
        return varying.size() == 1 ? Optional.of(varying.get(0)) : Optional.empty();
    }
}
