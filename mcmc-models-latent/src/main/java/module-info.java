import org.jspecify.annotations.NullMarked;

/** Item-response models, factor analysis and ecological inference. */
@NullMarked
module io.mcmc.models.latent {
    requires static org.jspecify;
    requires io.mcmc.api;
    requires io.mcmc.math;
    requires io.mcmc.sampling;

    provides io.mcmc.api.ModelProvider with
            io.mcmc.models.latent.ecological.DynamicProvider,
            io.mcmc.models.latent.ecological.HierarchicalProvider,
            io.mcmc.models.latent.measurement.FactorProvider,
            io.mcmc.models.latent.measurement.IrtProvider,
            io.mcmc.models.latent.measurement.MixedFactorProvider,
            io.mcmc.models.latent.measurement.OrdinalFactorProvider,
            io.mcmc.models.latent.measurement.RobustIrtProvider;
}
