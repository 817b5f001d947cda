import org.jspecify.annotations.NullMarked;

/** The service interfaces, and the values that cross them. */
@NullMarked
module io.mcmc.api {
    requires static org.jspecify;

    exports io.mcmc.api;
}
