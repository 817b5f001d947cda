package io.mcmc.models.popdyn.common;

import io.mcmc.api.Column;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.api.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** A table's rows in the order of their years, which are whole and distinct. Positions count from 0. */
public final class Years {
    public static final Option<String> COLUMN =
            Option.text("year", "COLUMN", "The column of years.").withDefault("year");

    /** The most years that a series of hidden states may span. */
    public static final int LONGEST = 2000;

    private static final int LARGEST_YEAR = 1_000_000_000;

    private final Table table;
    private final String column;
    private final int[] rows;
    private final int[] years;

    /** Reads the years of all rows. */
    public static Years of(Request request) {
        return new Years(request, IntStream.range(0, request.data().rows()).toArray());
    }

    /** Reads the years of some rows. */
    public Years(Request request, int[] someRows) {
        table = request.data();
        column = request.options().get(COLUMN);
        Column labels = table.column(column);
        if (!labels.isNumeric() && labels.times().isPresent()) {
            throw new InputException(
                    "Column '" + column + "' has dates or periods, and the model takes one step for each"
                            + " whole number. Give --year a column of years, or number the periods 1, 2, 3 and so on.");
        }
        double[] values = labels.numbers();
        for (int row : someRows) {
            if (values[row] != Math.rint(values[row]) || Math.abs(values[row]) > LARGEST_YEAR) {
                throw new InputException(table.locate(row) + ": column '" + column + "' "
                        + (Double.isNaN(values[row]) ? "is missing" : "has " + spelling(column, row))
                        + ". Each row needs a year, as a whole number.");
            }
        }
        rows = Arrays.stream(someRows)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> values[row]))
                .mapToInt(row -> row)
                .toArray();
        years = Arrays.stream(rows).map(row -> (int) values[row]).toArray();
        for (int at = 1; at < years.length; at++) {
            if (years[at] == years[at - 1]) {
                throw new InputException(table.locate(rows[at]) + ": column '" + column + "' has the year " + years[at]
                        + " a second time. Keep one row for each year.");
            }
        }
    }

    public int size() {
        return years.length;
    }

    public int year(int position) {
        return years[position];
    }

    public int[] values() {
        return years;
    }

    /** Each year's row of the table. */
    public int[] rows() {
        return rows;
    }

    /** The number of years from the first to the last, refused if it is above {@link #LONGEST}. */
    public int span() {
        int last = years[years.length - 1];
        if (last - years[0] >= LONGEST) {
            throw new InputException("Column '" + column + "' runs from " + years[0] + " to " + last
                    + ", and the limit is " + LONGEST + " years. Check it for a slip, or fit a part of the series.");
        }
        return last - years[0] + 1;
    }

    /** A column's numbers in the order of the years. */
    public double[] numbers(String name) {
        double[] values = table.column(name).numbers();
        return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
    }

    /** A refusal of one cell, which quotes it and names its year and column before the advice. */
    public InputException refusal(int position, String name, String advice) {
        int row = rows[position];
        boolean missing = table.column(name).text(row).isEmpty();
        return new InputException(table.locate(row) + ": column '" + name + "' "
                + (missing ? "is missing" : "has " + spelling(name, row)) + " in " + years[position] + ". " + advice);
    }

    private String spelling(String name, int row) {
        return table.column(name).text(row).orElse("");
    }

    /** The name of a quantity's element for a year. */
    public static String label(String name, int year) {
        return name + "[" + year + "]";
    }

    /** Consecutive years as positions on an axis. */
    public static double[] axis(int first, int count) {
        return IntStream.range(first, first + count).asDoubleStream().toArray();
    }
}
