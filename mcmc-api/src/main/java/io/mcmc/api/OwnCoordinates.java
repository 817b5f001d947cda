package io.mcmc.api;

/** A model that knows better coordinates than a log or logit of each parameter: whitened, non-centred or ordered. */
public interface OwnCoordinates extends Model {
    Coordinates coordinates();
}
