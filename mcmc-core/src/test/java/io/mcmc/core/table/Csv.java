package io.mcmc.core.table;

import io.mcmc.api.Column;
import io.mcmc.api.Options;
import io.mcmc.api.Table;
import io.mcmc.api.Workers;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Tables from text, and text from tables, for tests. */
public final class Csv {
    private Csv() {}

    /** Reads the text; the options alternate names and values. */
    public static Table read(String text, String... options) {
        return read(text.getBytes(StandardCharsets.UTF_8), options);
    }

    static Table read(byte[] bytes, String... options) {
        Map<String, List<String>> given = new HashMap<>();
        for (int i = 0; i < options.length; i += 2) {
            given.put(options[i], List.of(options[i + 1]));
        }
        ReadOptions read = ReadOptions.from(Options.of(ReadOptions.OPTIONS, given));
        return Tables.read(new ByteArrayInputStream(bytes), "t.csv", read, Workers.SERIAL);
    }

    /** Each column's name, kind and cells, so that tables can be compared. */
    static List<String> contents(Table table) {
        List<String> contents = new ArrayList<>();
        for (String name : table.names()) {
            Column column = table.column(name);
            contents.add(name + (column.isNumeric() ? Arrays.toString(column.numbers()) : cells(table, name)));
        }
        return contents;
    }

    static List<String> cells(Table table, String name) {
        Column column = table.column(name);
        return IntStream.range(0, table.rows())
                .mapToObj(row -> column.text(row).orElse("NA"))
                .toList();
    }
}
