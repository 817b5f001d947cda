package io.mcmc.core.foreign;

import io.mcmc.api.Column;
import io.mcmc.api.Factor;
import io.mcmc.api.Finding;
import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import io.mcmc.api.Workers;
import io.mcmc.core.table.ReadOptions;
import io.mcmc.core.table.Tables;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table with a row for each draw and a column for each quantity, as CmdStan, posterior and our export write it. */
final class CsvDraws {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path file;
    private final Table table;
    private final List<Finding> remarks;

    private CsvDraws(Path file, Table table, List<Finding> remarks) {
        this.file = file;
        this.table = table;
        this.remarks = remarks;
    }

    static List<ReadChain> read(Path file, List<Finding> remarks, Workers workers) throws IOException {
        try (InputStream raw = Files.newInputStream(file);
                InputStream in =
                        file.toString().endsWith(".gz") ? new java.util.zip.GZIPInputStream(raw, BUFFER_BYTES) : raw) {
            java.io.PushbackInputStream text = new java.io.PushbackInputStream(in);
            byte[] first = text.readNBytes(1);
            text.unread(first);
            Uncommented uncommented = new Uncommented(text);
            boolean commented = first.length > 0 && first[0] == '#';
            Table table = Tables.read(commented ? uncommented : text, file.toString(), ReadOptions.DEFAULT, workers);
            return new CsvDraws(file, table, remarks).chains(CmdStan.warmUpRows(file, uncommented.comments()), workers);
        }
    }

    private List<ReadChain> chains(int warmUp, Workers workers) {
        if (table.rows() <= warmUp) {
            throw new InputException(file + " holds no draws" + (warmUp > 0 ? " after the warm-up." : "."));
        }
        if (table.names().contains(".log_weight")) {
            throw new InputException(file + " has weighted draws (.log_weight). Resample them first.");
        }
        Tables.remarks(table).forEach(this::note);
        if (warmUp > 0) {
            note("The " + warmUp + " warm-up draws in each chain's file are left out.");
        }
        Optional<String> chainColumn = bookkeeping("chain");
        Optional<String> iterationColumn = bookkeeping("iteration");
        List<String> names = new ArrayList<>(table.names());
        Stream.of(chainColumn, iterationColumn, bookkeeping("draw"))
                .flatMap(Optional::stream)
                .forEach(names::remove);
        List<int[]> rows = chainColumn
                .map(this::rowsByChain)
                .orElseGet(() -> List.of(IntStream.range(warmUp, table.rows()).toArray()));
        if (chainColumn.isEmpty() && !CmdStan.wrote(table)) {
            note("With no .chain column, a file is taken as one chain.");
        }
        iterationColumn.ifPresent(name -> checkOrder(name, rows));
        double[][][] values = new double[names.size()][][];
        workers.forEach(values.length, q -> {
            double[] all = numbers(names.get(q));
            values[q] = rows.stream().map(own -> gather(all, own)).toArray(double[][]::new);
        });
        return IntStream.range(0, rows.size())
                .mapToObj(chain -> chain(names, values, chain))
                .toList();
    }

    private ReadChain chain(List<String> names, double[][][] values, int chain) {
        Map<String, double[]> columns = new LinkedHashMap<>();
        Map<String, double[]> internal = new LinkedHashMap<>();
        boolean stan = CmdStan.wrote(table);
        for (int q = 0; q < values.length; q++) {
            String name = stan ? CmdStan.bracketed(names.get(q)) : names.get(q);
            (stan && CmdStan.isInternal(name) ? internal : columns).put(name, values[q][chain]);
        }
        return new ReadChain(file, columns, CmdStan.statistics(internal));
    }

    /** The column that numbers chains, iterations or draws. Only a file with no {@code .chain} may leave out the dot. */
    private Optional<String> bookkeeping(String role) {
        if (table.names().contains("." + role)) {
            return Optional.of("." + role);
        }
        if (table.names().contains(".chain") || CmdStan.wrote(table)) {
            return Optional.empty();
        }
        Optional<String> plain =
                table.names().stream().filter(role::equalsIgnoreCase).findFirst();
        plain.ifPresent(name -> note("The column '" + name + "' is taken to number the " + role + "s."));
        return plain;
    }

    private List<int[]> rowsByChain(String name) {
        Column column = table.column(name);
        if (!column.missing().isEmpty()) {
            throw new InputException(table.locate(column.missing().nextSetBit(0)) + " has no value in '" + name
                    + "'. Say which chain the draw belongs to.");
        }
        Factor chains = column.verbatimFactor();
        List<IntStream.Builder> rows =
                chains.levels().stream().map(level -> IntStream.builder()).toList();
        for (int row = 0; row < table.rows(); row++) {
            rows.get(chains.codes()[row]).add(row);
        }
        return rows.stream().map(own -> own.build().toArray()).toList();
    }

    private void checkOrder(String name, List<int[]> chains) {
        double[] iterations = numbers(name);
        for (int[] rows : chains) {
            for (int i = 1; i < rows.length; i++) {
                if (iterations[rows[i]] <= iterations[rows[i - 1]]) {
                    remarks.add(
                            new Finding(
                                    Finding.Severity.WARNING,
                                    table.locate(rows[i]) + ": '" + name
                                            + "' does not rise within its chain. Draws are taken in the file's order, and shuffled or joined chains make the diagnostics meaningless."));
                    return;
                }
            }
        }
    }

    private static double[] gather(double[] values, int[] rows) {
        double[] gathered = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            gathered[i] = values[rows[i]];
        }
        return gathered;
    }

    /** Unlike data, draws may be infinite. */
    private double[] numbers(String name) {
        Column column = table.column(name);
        try {
            return column.numbers();
        } catch (InputException notAllFinite) {
            double[] values = new double[table.rows()];
            Arrays.setAll(values, row -> {
                String text = column.text(row).orElse("NA");
                return Numerals.parse(text)
                        .orElseThrow(() -> new InputException(
                                table.locate(row) + ": '" + text + "' in column '" + name
                                        + "' is not a number. A file of draws has a row for each draw, and a column of numbers for each quantity.",
                                notAllFinite));
            });
            return values;
        }
    }

    private void note(String message) {
        remarks.add(new Finding(Finding.Severity.NOTE, message));
    }
}
