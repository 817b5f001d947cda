import org.jspecify.annotations.NullMarked;

/** Samplers as parts that compose. */
@NullMarked
module io.mcmc.sampling {
    requires static org.jspecify;
    requires transitive io.mcmc.math;
}
