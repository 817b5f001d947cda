import org.jspecify.annotations.NullMarked;

/** Change-point models. */
@NullMarked
module io.mcmc.models.changepoint {
    requires static org.jspecify;
    requires io.mcmc.api;
    requires io.mcmc.math;
    requires io.mcmc.sampling;
    requires org.apache.commons.numbers.gamma;

    provides io.mcmc.api.ModelProvider with
            io.mcmc.models.changepoint.PoissonChangeProvider,
            io.mcmc.models.changepoint.BinaryChangeProvider,
            io.mcmc.models.changepoint.ProbitChangeProvider,
            io.mcmc.models.changepoint.OrderedProbitChangeProvider,
            io.mcmc.models.changepoint.LinearChangeProvider;
}
