package io.mcmc.api;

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
    }
}
