import org.jspecify.annotations.NullMarked;

/** Conjugate models, densities written by users, and Monte Carlo tools. */
@NullMarked
module io.mcmc.models.basic {
    requires static org.jspecify;
    requires io.mcmc.api;
    requires io.mcmc.math;
    requires io.mcmc.sampling;

    provides io.mcmc.api.ModelProvider with
            io.mcmc.models.basic.conjugate.BetaBinomial,
            io.mcmc.models.basic.conjugate.DirichletMultinomial,
            io.mcmc.models.basic.conjugate.GammaPoisson,
            io.mcmc.models.basic.conjugate.NormalNormal,
            io.mcmc.models.basic.density.DensityProvider,
            io.mcmc.models.basic.normal.NormalProvider;
    provides io.mcmc.api.Tool with
            io.mcmc.models.basic.density.Integrate,
            io.mcmc.models.basic.density.Reject,
            io.mcmc.models.basic.markov.Markov;
}
