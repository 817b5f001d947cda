import org.jspecify.annotations.NullMarked;

/** Summaries and convergence checks of draws. */
@NullMarked
module io.mcmc.diagnostics {
    requires static org.jspecify;
    requires transitive io.mcmc.api;
    requires io.mcmc.math;

    exports io.mcmc.diagnostics;
}
