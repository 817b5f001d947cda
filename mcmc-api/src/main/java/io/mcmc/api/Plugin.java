package io.mcmc.api;

import java.util.List;

/**
 * What every service found by {@link java.util.ServiceLoader} has. An implementation needs a public constructor without
 * arguments, which should do no work. One instance serves many threads and fits, so it keeps no state.
 */
public interface Plugin {
    /** The name that users type: lower case, with hyphens between words. */
    String name();

    /** One line for listings. */
    String description();

    /** The options that this plugin reads. Any other is refused before the plugin is called. */
    default List<Option<?>> options() {
        return List.of();
    }
}
