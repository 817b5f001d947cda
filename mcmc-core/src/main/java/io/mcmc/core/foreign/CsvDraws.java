package io.mcmc.core.foreign;

import io.mcmc.api.Column;
import io.mcmc.api.Factor;
import io.mcmc.api.Finding;
import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import io.mcmc.api.Workers;
import io.mcmc.core.table.ReadOptions;
import io.mcmc.core.table.Tables;
import io.mcmc.diagnostics.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A table with a row for each draw and a column for each quantity, as CmdStan, posterior and our export write it. */
final class CsvDraws {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path file;
    private final Table table;
    private final Map<String, Integer> comments;
    private final List<Finding> remarks;
    private final boolean stan;
    private final Bookkeeping bookkeeping;

    private CsvDraws(Path file, Table table, Map<String, Integer> comments, List<Finding> remarks) {
        this.file = file;
        this.table = table;
        this.comments = comments;
        this.remarks = remarks;
        stan = CmdStan.wrote(table, comments);
        bookkeeping = Bookkeeping.of(file, table.names(), stan);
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
            LastLine watched = new LastLine(commented ? uncommented : text);
            Table table = Tables.read(watched, file.toString(), ReadOptions.DEFAULT, workers);
            if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".xlsx")) {
                watched.requireEnded(file);
            }
            return new CsvDraws(file, table, uncommented.comments(), remarks).chains(workers);
        }
    }

    private List<ReadChain> chains(Workers workers) {
        int warmUp = CmdStan.warmUpRows(file, comments);
        if (table.rows() <= warmUp) {
            throw new InputException(file + " holds no draws" + (warmUp > 0 ? " after the warm-up." : "."));
        }
        if (table.names().contains(".log_weight")) {
            throw new InputException(file + " has weighted draws (.log_weight). Resample them first.");
        }
        remarkOnLayout(warmUp);
        List<String> names = new ArrayList<>(table.names());
        names.removeAll(bookkeeping.all());
        List<int[]> chains = bookkeeping
                .chain()
                .map(this::rowsByChain)
                .orElseGet(() -> List.of(IntStream.range(warmUp, table.rows()).toArray()));
        Optional<LongForm> longForm = LongForm.of(table, names);
        return longForm.isPresent() ? longChains(longForm.get(), chains) : wideChains(names, chains, workers);
    }

    private void remarkOnLayout(int warmUp) {
        Tables.remarks(table).forEach(this::note);
        if (warmUp > 0) {
            note("The " + warmUp + " warm-up draws in each chain's file are left out.");
        }
        int found = table.rows() - warmUp;
        CmdStan.plannedDraws(comments)
                .filter(planned -> planned > found)
                .ifPresent(planned -> remarks.add(new Finding(
                        Finding.Severity.FAILURE,
                        file + " has " + found + " of its " + planned
                                + " draws. Let the sampler finish, or leave the file out.")));
        List<String> plain = bookkeeping.all().stream()
                .filter(name -> !Bookkeeping.isMarked(name))
                .map(name -> "'" + name + "'")
                .toList();
        remarks.addAll(Words.finding(Finding.Severity.NOTE, "Taken to number the chains or draws: ", plain, "."));
        if (bookkeeping.chain().isEmpty() && !stan) {
            note("With no .chain column, a file is taken as one chain.");
        }
    }

    private List<ReadChain> wideChains(List<String> names, List<int[]> chains, Workers workers) {
        Optional<double[]> iterations = bookkeeping.order().map(this::iterations);
        List<int[]> rows = chains.stream().map(own -> ordered(own, iterations)).toList();
        double[][][] values = new double[names.size()][][];
        workers.forEach(values.length, q -> {
            double[] all = numbers(names.get(q));
            values[q] = rows.stream().map(own -> gather(all, own)).toArray(double[][]::new);
        });
        List<ReadChain> read = new ArrayList<>();
        for (int chain = 0; chain < rows.size(); chain++) {
            Map<String, double[]> columns = new LinkedHashMap<>();
            for (int q = 0; q < values.length; q++) {
                columns.put(names.get(q), values[q][chain]);
            }
            read.add(chain(columns));
        }
        return read;
    }

    private List<ReadChain> longChains(LongForm form, List<int[]> chains) {
        Optional<double[]> iterations = bookkeeping.order().map(this::iterations);
        double[] values = numbers(form.value());
        List<ReadChain> read = new ArrayList<>();
        for (int[] chain : chains) {
            Map<String, double[]> columns = new LinkedHashMap<>();
            double[] common = null;
            for (Map.Entry<String, int[]> quantity : form.split(chain).entrySet()) {
                int[] rows = ordered(quantity.getValue(), iterations);
                double[] own = iterations.isPresent() ? gather(iterations.get(), rows) : new double[rows.length];
                if (common != null && !Arrays.equals(common, own)) {
                    throw new InputException(
                            table.locate(rows[0]) + ": '" + quantity.getKey() + "' has other iterations than '"
                                    + columns.keySet().iterator().next()
                                    + "' in its chain. Give every quantity in every draw.");
                }
                common = own;
                columns.put(quantity.getKey(), gather(values, rows));
            }
            read.add(chain(columns));
        }
        return read;
    }

    private ReadChain chain(Map<String, double[]> written) {
        Map<String, double[]> columns = new LinkedHashMap<>();
        Map<String, double[]> internal = new LinkedHashMap<>();
        written.forEach((header, values) -> {
            String name = stan ? CmdStan.bracketed(header) : SamplerColumns.name(header);
            if ((SamplerColumns.isOne(name) ? internal : columns).put(name, values) != null) {
                throw new InputException(file + " has two columns for '" + name + "'. Rename one.");
            }
        });
        return new ReadChain(file, columns, SamplerColumns.statistics(internal, CmdStan.mostDepth(comments)), internal);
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

    private double[] iterations(String name) {
        Column column = table.column(name);
        if (!column.missing().isEmpty()) {
            throw new InputException(table.locate(column.missing().nextSetBit(0)) + " has no value in '" + name
                    + "'. Say where in its chain the draw belongs.");
        }
        return column.numbers();
    }

    /** One chain's rows, in the order of their iterations if those are given. */
    private int[] ordered(int[] rows, Optional<double[]> iterations) {
        if (iterations.isEmpty()) {
            return rows;
        }
        int[] sorted = Iterations.sorted(rows, iterations.get());
        Iterations.requireEvenSteps(gather(iterations.get(), sorted), i -> table.locate(sorted[i]));
        return sorted;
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
