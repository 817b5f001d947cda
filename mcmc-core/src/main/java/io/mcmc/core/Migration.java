package io.mcmc.core;

import io.mcmc.api.Migratable;
import io.mcmc.api.ModelProvider;
import io.mcmc.core.request.PriorInForce;
import io.mcmc.core.store.RunRecord;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Brings a run of format 1, which stored no defaults, up to date in memory. Its files stay as they are. */
final class Migration {
    private Migration() {}

    /** A run's options, with those that state any default that has changed since. */
    static Map<String, List<String>> options(ModelProvider provider, RunRecord record) {
        if (!record.mcmcVersion().startsWith("0.1.") || !(provider instanceof Migratable changed)) {
            return record.options();
        }
        Map<String, String> priors = new LinkedHashMap<>();
        for (PriorInForce prior : record.priors()) {
            priors.put(prior.name(), prior.description());
        }
        Map<String, List<String>> options = new LinkedHashMap<>(record.options());
        changed.formerDefaults(new Migratable.StoredFit(record.model(), record.options(), priors))
                .forEach((name, stated) -> {
                    List<String> values = new ArrayList<>(options.getOrDefault(name, List.of()));
                    values.addAll(stated);
                    if (!values.isEmpty()) {
                        options.put(name, values);
                    }
                });
        return options;
    }
}
