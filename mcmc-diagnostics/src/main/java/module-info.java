import org.jspecify.annotations.NullMarked;

/** Summaries and convergence checks of draws. */
@NullMarked
module io.mcmc.diagnostics {
    requires static org.jspecify;
    requires transitive io.mcmc.api;
    requires io.mcmc.math;
    requires org.apache.commons.statistics.distribution;

    exports io.mcmc.diagnostics;
    exports io.mcmc.diagnostics.draws;
    exports io.mcmc.diagnostics.loo;
    exports io.mcmc.diagnostics.text to
            io.mcmc.core,
            io.mcmc.testkit,
            io.mcmc.cli;

    provides io.mcmc.api.Diagnostic with
            io.mcmc.diagnostics.check.Autocorrelation,
            io.mcmc.diagnostics.check.CrossCorrelation,
            io.mcmc.diagnostics.check.DuplicateChains,
            io.mcmc.diagnostics.check.GelmanRubin,
            io.mcmc.diagnostics.check.Geweke,
            io.mcmc.diagnostics.check.HeidelbergerWelch,
            io.mcmc.diagnostics.check.HighestDensity,
            io.mcmc.diagnostics.check.RafteryLewis,
            io.mcmc.diagnostics.check.RankMixing,
            io.mcmc.diagnostics.check.SamplerFigures,
            io.mcmc.diagnostics.check.SpectralError;
}
