package io.mcmc.math.autodiff;

import io.mcmc.api.Column;
import io.mcmc.api.Design;
import io.mcmc.api.DesignRules;
import io.mcmc.api.Factor;
import io.mcmc.api.InputException;
import io.mcmc.api.Request;
import io.mcmc.api.Table;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a {@linkplain TargetBuilder#of model's definition} is applied to: the user's table when it is fitted, and
 * new rows when it predicts. A fit refuses a row that misses a value, and a prediction leaves it out.
 */
public final class Rows {
    /**
     * A column of labels.
     *
     * @param labels the levels of the fitted table, whatever the rows are
     * @param index each row's place among them, from 0, for {@link Var#at(Var)}
     */
    public record Groups(List<String> labels, Var index) {
        public int size() {
            return labels.size();
        }
    }

    /** A formula's model matrix, with the names of its columns. */
    public record Predictors(List<String> names, DataMatrix matrix) {
        /** The linear predictor. */
        public Var times(Var coefficients) {
            return matrix.times(coefficients);
        }
    }

    private final Request request;

    /** Null for the fitted table, which a model without data never asks for. */
    private final @Nullable Table table;

    /** The table's rows that are in use; null for all. */
    private final int @Nullable [] chosen;

    /** The columns, other than responses, that were read for these rows. */
    private final Set<String> needed = new LinkedHashSet<>();

    private final Map<String, Design> designs;
    private boolean used;

    Rows(Request request) {
        this(request, null, null, new LinkedHashMap<>());
    }

    private Rows(Request request, @Nullable Table table, int @Nullable [] chosen, Map<String, Design> designs) {
        this.request = request;
        this.table = table;
        this.chosen = chosen;
        this.designs = designs;
    }

    public int size() {
        return chosen == null ? table().rows() : chosen.length;
    }

    /** A column of numbers, which new rows must have too. */
    public Var numbers(String column) {
        return Var.of(select(predictor(column).numbers()));
    }

    /** A column that is observed. New rows need not have it, and then give NaN. */
    public Var response(String column) {
        if (table == null || table.names().contains(column)) {
            return Var.of(select(table().column(column).numbers()));
        }
        double[] unknown = new double[size()];
        Arrays.fill(unknown, Double.NaN);
        return Var.of(unknown);
    }

    /** A column of labels. In new rows a fitted level keeps its place, and any other is refused. */
    public Groups groups(String column) {
        Column given = predictor(column);
        Column fitted = request.data().column(column);
        Factor levels = fitted.factor();
        double[] index = new double[size()];
        Map<Object, Integer> codes = new HashMap<>();
        for (int row = 0; table != null && row < levels.codes().length; row++) {
            codes.put(key(fitted, row, fitted.isNumeric()), levels.codes()[row]);
        }
        for (int i = 0; i < index.length; i++) {
            int row = tableRow(i);
            Integer code = table == null
                    ? Integer.valueOf(levels.codes()[row])
                    : codes.get(key(given, row, fitted.isNumeric()));
            if (code == null) {
                String label = given.text(row).orElse("");
                throw InputException.unknown(
                        table().locate(row) + ": the fit had no " + column + " '" + label
                                + "', and this model predicts only for the levels that it had",
                        label,
                        levels.levels());
            }
            index[i] = code;
        }
        return new Groups(levels.levels(), Var.of(index));
    }

    /** Numbers are one level however they are spelt. */
    private static Object key(Column column, int row, boolean numeric) {
        String text = column.text(row).orElse("");
        try {
            return numeric ? new BigDecimal(text).stripTrailingZeros() : text;
        } catch (NumberFormatException word) {
            return text;
        }
    }

    /** The right side of a formula such as {@code "y ~ x + site"}. New rows get the fit's levels, centring and bases. */
    public Predictors predictors(String formula) {
        Design fitted = designs.computeIfAbsent(
                formula, text -> request.design(text, DesignRules.missing(DesignRules.Missing.KEEP_MISSING_RESPONSE)));
        Design design = table == null ? fitted : fitted.applyTo(table);
        int[] places = places(design);
        double[][] columns = new double[design.columnNames().size()][size()];
        for (int i = 0; i < size(); i++) {
            if (places[tableRow(i)] < 0) {
                throw new InputException(table().locate(tableRow(i)) + " misses a value that '" + formula
                        + "' needs. Mend or remove it.");
            }
            for (int j = 0; j < columns.length; j++) {
                columns[j][i] = design.column(j)[places[tableRow(i)]];
            }
        }
        return new Predictors(design.columnNames(), DataMatrix.ofColumns(columns));
    }

    /** Each table row's place in a design; -1 where it was left out. */
    private int[] places(Design design) {
        int[] places = new int[table().rows()];
        Arrays.fill(places, -1);
        for (int i = 0; i < design.rows(); i++) {
            places[design.tableRow(i)] = i;
        }
        return places;
    }

    /** The fitted table, whatever these rows are. A centre or a scale must be taken from it, to hold for new rows too. */
    public Rows fitted() {
        return new Rows(request, null, null, designs);
    }

    private Table table() {
        used = true;
        return table != null ? table : request.data();
    }

    private Column predictor(String name) {
        Column column = table().column(name);
        needed.add(name);
        if (chosen == null && !column.missing().isEmpty()) {
            throw new InputException(
                    table().locate(column.missing().nextSetBit(0)) + ": " + name + " is missing. Mend or remove it.");
        }
        return column;
    }

    private double[] select(double[] values) {
        return chosen == null
                ? values
                : Arrays.stream(chosen).mapToDouble(row -> values[row]).toArray();
    }

    /** Whether the definition has read the table. */
    boolean isUsed() {
        return used;
    }

    int tableRow(int index) {
        return chosen == null ? index : chosen[index];
    }

    String locate(int index) {
        return table().locate(tableRow(index));
    }

    /** Some of the fitted rows. */
    Rows only(int... rows) {
        return new Rows(request, null, rows, designs);
    }

    /** The rows of another table that have all that was read of these. */
    Rows in(Table other) {
        BitSet complete = new BitSet();
        complete.set(0, other.rows());
        needed.forEach(name -> complete.andNot(other.column(name).missing()));
        Rows all = new Rows(request, other, null, designs);
        for (Design design : designs.values()) {
            int[] places = all.places(design.applyTo(other));
            IntStream.range(0, places.length).filter(row -> places[row] < 0).forEach(complete::clear);
        }
        if (complete.isEmpty()) {
            throw new InputException(
                    "No row has all the values that the model needs: " + String.join(", ", needed) + ".");
        }
        return new Rows(request, other, complete.stream().toArray(), designs);
    }

    /** Whether another table has the fitted rows, in their order, in all the columns that the model reads and it has. */
    boolean areThoseOf(Table other) {
        Table own = request.data();
        designs.values().forEach(design -> design.applyTo(other));
        return other.rows() == own.rows()
                && other.names().containsAll(needed)
                && own.names().stream().filter(other.names()::contains).allMatch(name -> {
                    Column one = own.column(name);
                    Column two = other.column(name);
                    return IntStream.range(0, own.rows())
                            .allMatch(row -> one.text(row).equals(two.text(row)));
                });
    }
}
