package io.mcmc.api;

import java.util.Optional;

/** A model that can tell which of its statements leaves a sampler no place to start. */
public interface Blaming extends Model {
    /** A sentence that names the statement, the row and the value. It is empty if the density is not always zero. */
    Optional<String> whyNoStart();
}
