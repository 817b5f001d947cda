package io.mcmc.core;

import io.mcmc.api.Options;
import io.mcmc.api.Table;
import io.mcmc.api.Workers;
import io.mcmc.core.table.ReadOptions;
import io.mcmc.core.table.Tables;
import java.nio.file.Path;

/** Reads the table that an option names. */
public final class DataFiles {
    static final String STANDARD_INPUT = "-";

    private DataFiles() {}

    /** Reads a file, or standard input for {@code -}, as the {@link ReadOptions} among the options say. */
    public static Table read(String file, Options options, Workers workers) {
        ReadOptions how = ReadOptions.from(options);
        return file.equals(STANDARD_INPUT)
                ? Tables.read(System.in, "standard input", how, workers)
                : Tables.read(Path.of(file), how, workers);
    }
}
