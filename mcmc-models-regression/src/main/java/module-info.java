import org.jspecify.annotations.NullMarked;

/** Regression models. */
@NullMarked
module io.mcmc.models.regression {
    requires static org.jspecify;
    requires io.mcmc.api;
    requires io.mcmc.math;
    requires io.mcmc.sampling;
}
