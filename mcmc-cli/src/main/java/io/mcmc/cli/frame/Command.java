package io.mcmc.cli.frame;

import io.mcmc.api.Plugin;

/** A subcommand. Its parsing, help and completion all follow from what it declares here. */
public interface Command extends Plugin {
    /** What follows its name in the help, such as {@code RUN}. */
    String operands();

    /** Does the work. Bad input is an {@link InputException}. */
    Status run(Invocation call);

    /** What {@code --help} prints. */
    default String help(Invocation call) {
        return Help.of(this).toString();
    }
}
