import org.jspecify.annotations.NullMarked;

/** Regression models. */
@NullMarked
module io.mcmc.models.regression {
    requires static org.jspecify;
    requires io.mcmc.api;
    requires io.mcmc.math;
    requires io.mcmc.sampling;
    requires org.apache.commons.numbers.gamma;

    provides io.mcmc.api.ModelProvider with
            io.mcmc.models.regression.measured.LinearProvider,
            io.mcmc.models.regression.measured.TobitProvider,
            io.mcmc.models.regression.measured.QuantileProvider,
            io.mcmc.models.regression.counted.LogitProvider,
            io.mcmc.models.regression.counted.ProbitProvider,
            io.mcmc.models.regression.counted.PoissonProvider,
            io.mcmc.models.regression.counted.NegativeBinomialProvider,
            io.mcmc.models.regression.categorical.OrderedProbitProvider,
            io.mcmc.models.regression.categorical.MultinomialProvider,
            io.mcmc.models.regression.svd.SvdProvider;
}
