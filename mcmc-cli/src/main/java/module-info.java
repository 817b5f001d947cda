import org.jspecify.annotations.NullMarked;

/** The command line. */
@NullMarked
module io.mcmc.cli {
    requires static org.jspecify;
    requires io.mcmc.core;
    requires io.mcmc.testkit;
    requires info.picocli;
}
