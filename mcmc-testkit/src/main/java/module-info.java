import org.jspecify.annotations.NullMarked;

/** Conformance checks for models and proposals. They need no test framework. */
@NullMarked
module io.mcmc.testkit {
    requires static org.jspecify;
    requires transitive io.mcmc.core;

    exports io.mcmc.testkit;
}
