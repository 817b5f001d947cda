package io.mcmc.core;

import io.mcmc.api.Migratable;
import io.mcmc.api.ModelProvider;
import io.mcmc.core.request.FitOptions;
import io.mcmc.core.request.PriorInForce;
import io.mcmc.core.store.RunRecord;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Brings a run of format 1, which stored no defaults, up to date in memory. Its files stay as they are. */
final class Migration {
    private Migration() {}

    /** A run's options, with those that state any of its defaults that has changed since. */
    static Map<String, List<String>> options(ModelProvider provider, RunRecord record) {
        Map<String, List<String>> options = new LinkedHashMap<>(record.options());
        stateDefaults(provider, record, options);
        return options;
    }

    /** Adds those to the options of a fit that repeats the run. */
    static void stateDefaults(ModelProvider provider, RunRecord record, Map<String, List<String>> options) {
        if (record.format() > 1 || !(provider instanceof Migratable changed)) {
            return;
        }
        Map<String, String> priors = new LinkedHashMap<>();
        for (PriorInForce prior : record.priors()) {
            priors.put(prior.name(), prior.description());
        }
        changed.formerDefaults(new Migratable.StoredFit(record.model(), record.options(), priors))
                .forEach((name, stated) -> {
                    List<String> values = new ArrayList<>(
                            name.equals(FitOptions.PRIOR.name()) ? options.getOrDefault(name, List.of()) : List.of());
                    values.addAll(stated);
                    if (!values.isEmpty()) {
                        options.put(name, values);
                    }
                });
    }
}
