package io.mcmc.core.plugin;

import io.mcmc.api.ModelProvider;
import io.mcmc.api.Plugin;
import java.util.ArrayList;
import java.util.List;

/** A plugin that works, with its origin. */
public record Found<T extends Plugin>(T plugin, PluginOrigin origin) {
    /** Every name that selects the plugin, its own first. */
    public List<String> names() {
        List<String> names = new ArrayList<>(List.of(plugin.name()));
        if (plugin instanceof ModelProvider model) {
            names.addAll(model.aliases());
        }
        return names;
    }
}
