package io.mcmc.api;

import java.nio.file.Path;
import java.util.random.RandomGenerator;

/** The service that adds a subcommand. */
public interface Tool extends Plugin {
    /** Does the work, or throws {@link InputException} if the input is unfit. */
    Result run(Input input);

    /** What a tool is given. The core implements it. */
    interface Input {
        Options options();

        /** A stream fixed by the user's seed. */
        RandomGenerator random();

        Workers workers();

        /** Reads a table from a file that the user named, as a fit reads its data. */
        Table read(Path file);
    }
}
