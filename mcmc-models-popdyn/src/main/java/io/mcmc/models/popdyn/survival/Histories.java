package io.mcmc.models.popdyn.survival;

import io.mcmc.api.Column;
import io.mcmc.api.Factor;
import io.mcmc.api.InputException;
import io.mcmc.api.Observations;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.api.Table;
import io.mcmc.api.Workers;
import io.mcmc.math.linalg.Matrices;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A table of capture histories, checked and reduced to a tally for each group. */
final class Histories {
    static final Option<String> HISTORY = Option.text(
                    "history", "COLUMN", "The column of capture histories, such as 0110100.")
            .withDefault("ch");
    static final Option<String> COUNT = Option.text(
            "count",
            "COLUMN|none",
            "A column of how many animals have each history; negative if they were not released after their last capture."
                    + " By default the column freq, if there is one.");
    static final String NO_COUNT = "none";
    static final Option<String> GROUP = Option.text("group", "COLUMN", "A column of groups, such as sex.");

    private static final int FEWEST_OCCASIONS = 3;
    private static final int MOST_CELLS = 20_000;
    private static final double MOST_ANIMALS = 1e9;
    private static final int BLOCKS = 8;

    private final Table table;
    private final Column column;
    private final int occasions;
    private final Optional<double[]> frequencies;
    private final Optional<Factor> groups;
    private final List<Tally> tallies;

    /** Unless the groups are to be kept apart, they are checked and then pooled. */
    Histories(Request request, boolean grouped) {
        table = request.data();
        column = table.column(request.options().get(HISTORY));
        occasions = table.rows() == 0
                ? 0
                : column.text(0).orElseThrow(() -> missing(0, column)).length();
        frequencies = countColumn(request).map(name -> frequencies(table.column(name)));
        groups = request.options()
                .find(GROUP)
                .map(name -> groups(table.column(name)))
                .filter(any -> grouped);
        if ((long) occasions * groupNames().size() > MOST_CELLS) {
            throw new InputException("Column '" + column.name() + "' has " + occasions + " occasions in "
                    + groupNames().size() + " groups, and their product may be at most " + MOST_CELLS + ".");
        }
        tallies = tallyAll(request.workers());
        if (occasions < FEWEST_OCCASIONS) {
            throw new InputException("The histories in column '" + column.name() + "' have " + occasions
                    + " occasions, and survival can be told from capture only with " + FEWEST_OCCASIONS + " or more.");
        }
        if (tallies.stream().allMatch(tally -> Matrices.norm(tally.recaptured()) == 0)) {
            throw new InputException("No animal in column '" + column.name() + "' was caught a second time, so survival"
                    + " cannot be told from capture.");
        }
    }

    /** RMark's tables have their frequencies in a column named freq. */
    private static Optional<String> countColumn(Request request) {
        List<String> names = request.data().names();
        if (request.options().isGiven(COUNT)) {
            return request.options().find(COUNT).filter(name -> !name.equals(NO_COUNT) || names.contains(name));
        }
        List<String> found = names.stream()
                .filter(name -> name.equalsIgnoreCase("freq"))
                .filter(name -> !name.equals(request.options().get(HISTORY))
                        && !name.equals(request.options().find(GROUP).orElse("")))
                .toList();
        if (found.size() > 1) {
            throw new InputException("Columns '" + String.join("' and '", found) + "' could each hold the frequencies."
                    + " Choose one with --count, or give --count none.");
        }
        found.forEach(name -> request.note("Column '" + name + "' is taken as the number of animals with each history."
                + " With --count none, each row is one animal."));
        return found.stream().findFirst();
    }

    int intervals() {
        return occasions - 1;
    }

    /** One empty name if there are no groups. */
    List<String> groupNames() {
        return groups.map(Factor::levels).orElse(List.of(""));
    }

    List<Tally> tallies() {
        return tallies;
    }

    /** Each row's history as a binary number, with its frequency as the trials. */
    Observations observations() {
        int[] rows = IntStream.range(0, table.rows()).toArray();
        double[] codes = Arrays.stream(rows)
                .mapToDouble(row -> Math.min(
                        Double.MAX_VALUE, new BigInteger(column.text(row).orElseThrow(), 2).doubleValue()))
                .toArray();
        return new Observations(column.name(), codes, frequencies.orElse(new double[0]), rows, true);
    }

    private double[] frequencies(Column counts) {
        double[] values = counts.numbers();
        for (int row = 0; row < values.length; row++) {
            if (Double.isNaN(values[row])) {
                throw missing(row, counts);
            }
            if (values[row] != Math.rint(values[row]) || Math.abs(values[row]) > MOST_ANIMALS) {
                throw refusal(row, counts, "A frequency must be a whole number, of at most a billion.");
            }
        }
        return values;
    }

    private Factor groups(Column names) {
        // Look-alike spellings are refused. In a fit by groups, levels that only other groups have are left out.
        Factor spelt = names.factor();
        Factor factor =
                Arrays.stream(spelt.codes()).distinct().count() < spelt.levels().size()
                        ? names.verbatimFactor()
                        : spelt;
        for (int row = 0; row < table.rows(); row++) {
            if (factor.codes()[row] == Factor.MISSING) {
                throw missing(row, names);
            }
        }
        return factor;
    }

    /** Blocks of rows are tallied side by side, and the earliest bad row is the one reported. */
    private List<Tally> tallyAll(Workers workers) {
        Tally[][] parts = new Tally[BLOCKS][groupNames().size()];
        int[] badRows = new int[BLOCKS];
        workers.forEach(BLOCKS, block -> {
            Arrays.setAll(parts[block], group -> new Tally(Math.max(0, intervals())));
            badRows[block] = tally(blockStart(block), blockStart(block + 1), parts[block]);
        });
        for (int row : badRows) {
            if (row >= 0) {
                throw badHistory(row);
            }
        }
        for (int block = 1; block < BLOCKS; block++) {
            for (int group = 0; group < parts[0].length; group++) {
                parts[0][group].add(parts[block][group]);
            }
        }
        return List.of(parts[0]);
    }

    private int blockStart(int block) {
        return (int) ((long) block * table.rows() / BLOCKS);
    }

    /** Returns the first row whose history is unfit, or -1. */
    private int tally(int from, int to, Tally[] byGroup) {
        for (int row = from; row < to; row++) {
            String history = column.text(row).orElse("");
            if (history.length() != occasions || !isBinaryWithCapture(history)) {
                return row;
            }
            byGroup[groups.isPresent() ? groups.get().codes()[row] : 0].add(
                    history, frequencies.isPresent() ? frequencies.get()[row] : 1);
        }
        return -1;
    }

    private static boolean isBinaryWithCapture(String history) {
        int bits = 0;
        for (int t = 0; t < history.length(); t++) {
            bits |= history.charAt(t) - '0';
        }
        return bits == 1;
    }

    private InputException badHistory(int row) {
        String history = column.text(row).orElseThrow(() -> missing(row, column));
        if (!history.matches("[01]*")) {
            return refusal(row, column, "A history may hold only the digits 0 and 1.");
        }
        if (history.length() != occasions) {
            return refusal(
                    row,
                    column,
                    "That is " + history.length() + " occasions, but the first history has " + occasions + ". If a"
                            + " spreadsheet has dropped leading zeros, store the column as text.");
        }
        return refusal(row, column, "An animal that was never caught cannot be in the table. Remove the row.");
    }

    private InputException missing(int row, Column in) {
        return new InputException(
                table.locate(row) + ": column '" + in.name() + "' is missing. Fill it in, or remove the row.");
    }

    private InputException refusal(int row, Column in, String advice) {
        return new InputException(table.locate(row) + ": column '" + in.name() + "' has '"
                + in.text(row).orElse("") + "'. " + advice);
    }
}
