package io.mcmc.api;

import java.util.List;
import java.util.Map;

/** A provider whose defaults have changed in a way that the records of earlier runs cannot replay by themselves. */
public interface Migratable extends ModelProvider {
    /**
     * The options that state what a stored run took by default, so that they build the very posterior that it sampled.
     * They replace any of the run's own of the same name, except that those of {@code prior} are added to them.
     */
    Map<String, List<String>> formerDefaults(StoredFit fit);

    /**
     * What a run of format 1 recorded.
     *
     * @param modelName the name or alias that the user typed
     * @param options as the user gave them
     * @param priors the description of each prior in force, stated or not, by its name
     */
    record StoredFit(String modelName, Map<String, List<String>> options, Map<String, String> priors) {
        public boolean isGiven(Option<?> option) {
            return options.containsKey(option.name());
        }

        /** Whether the user stated a prior under this name. */
        public boolean isStated(String name) {
            for (String prior : options.getOrDefault("prior", List.of())) {
                if (prior.startsWith(name)
                        && prior.substring(name.length()).stripLeading().startsWith("=")) {
                    return true;
                }
            }
            return false;
        }

        /** The recorded prior of a name as {@code NAME=family(a,b)}, unless the user stated it or there is none. */
        public List<String> restated(String name) {
            String description = priors.get(name);
            return description == null || isStated(name)
                    ? List.of()
                    : List.of(name + "=" + description.replaceFirst(" truncated to .*", ""));
        }
    }
}
