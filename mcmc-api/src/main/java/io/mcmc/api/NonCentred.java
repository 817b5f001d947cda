package io.mcmc.api;

import java.util.Optional;

/** A model that may have parameters whose prior's scale is itself a parameter, which makes a funnel if data are weak. */
public interface NonCentred extends Model {
    /**
     * The posterior with those parameters standardised by their priors; empty if there are none. The sampler tries these
     * coordinates and the usual ones, and keeps whichever mix better. Both must have a {@link Gradient}.
     */
    Optional<Coordinates> nonCentred();
}
