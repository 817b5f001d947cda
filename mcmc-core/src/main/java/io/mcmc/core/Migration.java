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

    /** A run's options, with its {@link #statedDefaults}. */
    static Map<String, List<String>> options(ModelProvider provider, RunRecord record) {
        Map<String, List<String>> options = new LinkedHashMap<>(record.options());
        for (Map.Entry<String, List<String>> stated :
                statedDefaults(provider, record).entrySet()) {
            List<String> values = new ArrayList<>(options.getOrDefault(stated.getKey(), List.of()));
            values.addAll(stated.getValue());
            if (!values.isEmpty()) {
                options.put(stated.getKey(), values);
            }
        }
        return options;
    }

    /** The options that state those of a run's defaults that have changed since. */
    static Map<String, List<String>> statedDefaults(ModelProvider provider, RunRecord record) {
        if (record.format() > 1 || !(provider instanceof Migratable changed)) {
            return Map.of();
        }
        Map<String, String> priors = new LinkedHashMap<>();
        for (PriorInForce prior : record.priors()) {
            priors.put(prior.name(), prior.description());
        }
        return changed.formerDefaults(new Migratable.StoredFit(record.model(), record.options(), priors));
    }
}
