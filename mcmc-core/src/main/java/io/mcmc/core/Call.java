package io.mcmc.core;

import io.mcmc.api.Option;
import io.mcmc.core.chain.Streams;
import io.mcmc.core.request.FitOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What fits and uses of tools have in common: options, as on the command line, and a place for the result. It is for
 * one thread at a time.
 *
 * @param <T> the subclass, which each setter returns
 */
public abstract sealed class Call<T extends Call<T>> permits Fit, ToolCall {
    final Map<String, List<String>> given = new LinkedHashMap<>();
    Optional<Destination> destination = Optional.empty();

    Call() {}

    abstract T self();

    /** Every option that may be given. */
    public abstract List<Option<?>> declaredOptions();

    /** Adds a value, as {@code --name value} would. */
    public T option(String name, Object value) {
        given.computeIfAbsent(canonical(name), absent -> new ArrayList<>()).add(value.toString());
        return self();
    }

    /** Adds the values of many options. */
    public T options(Map<String, List<String>> values) {
        for (Map.Entry<String, List<String>> entry : values.entrySet()) {
            for (String value : entry.getValue()) {
                option(entry.getKey(), value);
            }
        }
        return self();
    }

    /** Fixes the draws, bit for bit. */
    public T seed(long seed) {
        given.put(FitOptions.SEED.name(), new ArrayList<>(List.of(Long.toString(seed))));
        return self();
    }

    /** Stores the result in a new or empty folder. Without a place it is held in memory. */
    public T out(Path folder) {
        return out(Destination.folder(folder, false));
    }

    public T out(Destination place) {
        destination = Optional.of(place);
        return self();
    }

    String canonical(String name) {
        return name;
    }

    /** The given options, with a random seed if they have none. */
    Map<String, List<String>> seeded() {
        Map<String, List<String>> all = new LinkedHashMap<>();
        for (Map.Entry<String, List<String>> entry : given.entrySet()) {
            all.put(entry.getKey(), List.copyOf(entry.getValue()));
        }
        if (!all.containsKey(FitOptions.SEED.name())) {
            all.put(FitOptions.SEED.name(), List.of(Long.toString(Streams.randomSeed())));
        }
        return all;
    }
}
