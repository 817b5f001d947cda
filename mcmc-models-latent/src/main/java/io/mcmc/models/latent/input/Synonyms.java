package io.mcmc.models.latent.input;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;

/** Options that have two names. */
public final class Synonyms {
    private Synonyms() {}

    /** The spelling that the user gave, or else the usual one. Giving both is refused. */
    public static <T> Option<T> given(Options options, Option<T> usual, Option<T> other) {
        if (options.isGiven(usual) && options.isGiven(other)) {
            throw new InputException("--" + usual.name() + " and --" + other.name() + " mean the same. Give one.");
        }
        return options.isGiven(other) ? other : usual;
    }
}
