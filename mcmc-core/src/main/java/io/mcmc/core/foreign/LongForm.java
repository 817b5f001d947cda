package io.mcmc.core.foreign;

import io.mcmc.api.Factor;
import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A table with a row for each value, as tidybayes and ggmcmc make one: a column names the quantity, and one holds it. */
record LongForm(Table table, Factor quantities, String value) {
    private static final List<String> NAMES = List.of("variable", "parameter", "name", "term", "quantity");

    /**
     * The layout, if the table has it.
     *
     * @param columns all but those that number chains and draws
     */
    static Optional<LongForm> of(Table table, List<String> columns) {
        Optional<String> name = columns.stream()
                .filter(column ->
                        NAMES.contains(plain(column)) && !table.column(column).isNumeric())
                .findFirst();
        Optional<String> value =
                columns.stream().filter(column -> plain(column).equals("value")).findFirst();
        if (name.isEmpty() || value.isEmpty()) {
            return Optional.empty();
        }
        for (String column : columns) {
            if (!column.equals(name.get()) && !column.equals(value.get())) {
                throw new InputException(table.locate(0) + ": these draws are in long form, and '" + column
                        + "' has no place in it. Make it part of '" + name.get()
                        + "', as in theta[2], or take it out.");
            }
        }
        int unnamed = table.column(name.get()).missing().nextSetBit(0);
        if (unnamed >= 0) {
            throw new InputException(
                    table.locate(unnamed) + " has no value in '" + name.get() + "'. Name its quantity.");
        }
        return Optional.of(new LongForm(table, table.column(name.get()).verbatimFactor(), value.get()));
    }

    private static String plain(String column) {
        return column.replace(".", "").toLowerCase(Locale.ROOT);
    }

    /** Each quantity's share of some rows, in the order in which they first appear. */
    Map<String, int[]> split(int[] rows) {
        Map<String, IntStream.Builder> builders = new LinkedHashMap<>();
        for (int row : rows) {
            builders.computeIfAbsent(quantities.levels().get(quantities.codes()[row]), name -> IntStream.builder())
                    .add(row);
        }
        Map<String, int[]> split = new LinkedHashMap<>();
        builders.forEach((name, own) -> split.put(name, own.build().toArray()));
        return split;
    }
}
