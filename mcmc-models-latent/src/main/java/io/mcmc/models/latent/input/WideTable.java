package io.mcmc.models.latent.input;

import io.mcmc.api.Column;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Request;
import io.mcmc.api.Table;
import io.mcmc.math.likelihood.Block;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a table with a row for each subject. */
public final class WideTable {
    public static final Option<String> ID =
            Option.text("id", "COLUMN", "The column that names the subjects. Without it, rows are numbered from 1.");
    public static final Option<String> COLUMNS =
            Option.text("columns", "A,B,...", "The columns to use. By default, all but the id.");
    public static final Option<String> ITEMS = Option.text("items", "A,B,...", "Another name for --columns.");
    public static final Option<List<String>> LEVELS = Option.repeated(
            "levels", "COLUMN=LOW,...,HIGH", "An ordered column's levels. Text needs this; numbers go by value.");

    private static final int MOST_LEVELS = 200;

    private final Table table;
    private final Options options;
    private final List<String> names;

    public WideTable(Request request) {
        table = request.data();
        options = request.options();
        Option<String> listed = Synonyms.given(options, COLUMNS, ITEMS);
        String id = options.find(ID).map(name -> table.column(name).name()).orElse(null);
        if (options.isGiven(listed)) {
            names = list(listed);
            if (id != null && names.contains(id)) {
                throw new InputException("--" + listed.name() + " lists " + id + ", which is the --id. Leave it out.");
            }
        } else {
            names = new ArrayList<>(table.names());
            names.remove(id);
        }
    }

    /** The columns in use. */
    public List<String> names() {
        return names;
    }

    /** The columns that an option lists, each of which must be in the table. */
    public List<String> list(Option<String> option) {
        Set<String> listed = new LinkedHashSet<>();
        for (String name : options.get(option).split(",", -1)) {
            if (!listed.add(table.column(name.strip()).name())) {
                throw new InputException("--" + option.name() + " lists " + name.strip() + " twice. List it once.");
            }
        }
        return List.copyOf(listed);
    }

    /** Every column as answers of 0 or 1. */
    public Answers binary() {
        List<Indicator> columns = new ArrayList<>();
        for (String name : names) {
            Column column = table.column(name);
            refuseText(column, "");
            double[] values = binary(table, column);
            int[] rows = observed(column);
            columns.add(Indicator.ordered(name, rows, Block.pick(values, rows), 2));
        }
        return answers(columns);
    }

    /** A column's values, once they are known to be 0, 1 or missing. */
    static double[] binary(Table table, Column column) {
        double[] values = column.numbers();
        for (int row = 0; row < values.length; row++) {
            if (values[row] != 0 && values[row] != 1 && !Double.isNaN(values[row])) {
                throw new InputException(table.locate(row) + ": " + column.name() + " is "
                        + column.text(row).orElse("") + ", but an answer must be 0, 1 or missing. Recode it, name the"
                        + " column with --id if it labels the rows, or fit ordinal-factor to graded answers.");
            }
        }
        return values;
    }

    /** The named columns as ordered levels, and the rest as standardised measurements. */
    public Answers mixed(Collection<String> ordinal) {
        Map<String, List<String>> stated = statedLevels(ordinal);
        List<Indicator> columns = new ArrayList<>();
        for (String name : names) {
            Column column = table.column(name);
            columns.add(ordinal.contains(name) ? ordered(column, stated.get(name)) : continuous(column));
        }
        return answers(columns);
    }

    private Answers answers(List<Indicator> columns) {
        return new Answers(Labels.ofRows(table, options.find(ID)), columns, List.of());
    }

    private Map<String, List<String>> statedLevels(Collection<String> ordinal) {
        Map<String, List<String>> stated = new HashMap<>();
        for (String text : options.find(LEVELS).orElse(List.of())) {
            int sign = text.indexOf('=');
            if (sign < 0) {
                throw new InputException("--levels needs COLUMN=LOW,...,HIGH, not '" + text + "'.");
            }
            String name = text.substring(0, sign).strip();
            if (!ordinal.contains(name)) {
                throw InputException.unknown(
                        "--levels names '" + name + "', which is no ordered column", name, ordinal);
            }
            List<String> levels = Arrays.stream(text.substring(sign + 1).split(",", -1))
                    .map(String::strip)
                    .toList();
            if (Set.copyOf(levels).size() < levels.size() || stated.put(name, levels) != null) {
                throw new InputException("--levels repeats " + name + " or one of its levels. Give each once.");
            }
        }
        return stated;
    }

    private Indicator ordered(Column column, @Nullable List<String> stated) {
        int[] rows = observed(column);
        if (stated == null) {
            refuseText(column, " If it is ordered, give --levels '" + column.name() + "=LOW,...,HIGH'.");
        }
        double[] ranks = stated == null ? Block.pick(column.numbers(), rows) : places(column, rows, stated);
        // Adding zero merges 0 and -0.
        double[] levels =
                Arrays.stream(ranks).map(rank -> rank + 0.0).sorted().distinct().toArray();
        if (levels.length > MOST_LEVELS) {
            throw new InputException(column.name() + " has " + levels.length + " distinct values, and an ordered column"
                    + " may have " + MOST_LEVELS + ". Treat it as continuous with mixed-factor, or name it with --id.");
        }
        double[] codes = Arrays.stream(ranks)
                .map(rank -> Arrays.binarySearch(levels, rank + 0.0))
                .toArray();
        return Indicator.ordered(column.name(), rows, codes, Math.max(1, levels.length));
    }

    private double[] places(Column column, int[] rows, List<String> stated) {
        double[] places = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            String text = column.text(rows[i]).orElseThrow();
            places[i] = stated.indexOf(text);
            if (places[i] < 0) {
                throw InputException.unknown(
                        table.locate(rows[i]) + ": " + column.name() + " is '" + text
                                + "', which --levels does not list",
                        text,
                        stated);
            }
        }
        return places;
    }

    private Indicator continuous(Column column) {
        refuseText(column, " If it is ordered, fit mixed-factor with --ordinal and --levels.");
        int[] rows = observed(column);
        double[] values = Block.pick(column.numbers(), rows);
        if (values.length < 2 || Moments.isConstant(values)) {
            throw new InputException(column.name() + " is constant: it has fewer than two distinct values, so it cannot"
                    + " be standardised. Leave it out with --columns.");
        }
        double unit = Matrices.unitScale(values);
        double[] scaled = Matrices.scaled(unit, values);
        double mean = Moments.mean(scaled);
        double sd = Math.sqrt(Moments.variance(scaled));
        Arrays.setAll(scaled, i -> (scaled[i] - mean) / sd);
        return new Indicator(column.name(), rows, scaled, 0, mean / unit, sd / unit);
    }

    private void refuseText(Column column, String advice) {
        int row = column.missing().nextClearBit(0);
        if (column.isNumeric() || row >= table.rows()) {
            return;
        }
        try {
            column.numbers();
        } catch (InputException text) {
            throw new InputException(
                    table.locate(row) + ": " + column.name() + " holds text, such as '"
                            + column.text(row).orElse("")
                            + "'. Name it with --id if it labels the rows, or leave it out with"
                            + " --columns." + advice,
                    text);
        }
    }

    private int[] observed(Column column) {
        BitSet missing = column.missing();
        int[] rows = new int[table.rows() - missing.cardinality()];
        for (int i = 0, row = -1; i < rows.length; i++) {
            row = missing.nextClearBit(row + 1);
            rows[i] = row;
        }
        return rows;
    }
}
