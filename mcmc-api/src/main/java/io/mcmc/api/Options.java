package io.mcmc.api;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The values given for a plugin's options, already checked against their declarations. */
public final class Options {
    private final Map<String, List<String>> given;
    private final Map<String, String> defaults;

    private Options(Map<String, List<String>> given, Map<String, String> defaults) {
        this.given = given;
        this.defaults = defaults;
    }

    /**
     * Checks values, keyed by option name, against the declared options.
     *
     * @throws InputException on an unknown name or a bad value
     */
    public static Options of(List<Option<?>> declared, Map<String, List<String>> given) {
        Map<String, Option<?>> byFlag = new LinkedHashMap<>();
        for (Option<?> option : declared) {
            byFlag.put("--" + option.name(), option);
        }
        Map<String, List<String>> checked = new HashMap<>();
        for (Map.Entry<String, List<String>> entry : given.entrySet()) {
            String flag = "--" + entry.getKey();
            Option<?> option = byFlag.get(flag);
            if (option == null) {
                throw InputException.unknown("There is no option " + flag, flag, byFlag.keySet());
            }
            if (!entry.getValue().isEmpty()) {
                option.parse(entry.getValue());
                checked.put(entry.getKey(), List.copyOf(entry.getValue()));
            }
        }
        return new Options(checked, Map.of());
    }

    /** The same values, with defaults by option name in place of the declared ones, as a stored run keeps them. */
    public Options withDefaults(Map<String, String> stored) {
        return new Options(given, Map.copyOf(stored));
    }

    /** Whether the user gave the option, as opposed to leaving it to its default. */
    public boolean isGiven(Option<?> option) {
        return given.containsKey(option.name());
    }

    /** The given value, or else the default, if there is one. */
    public <T> Optional<T> find(Option<T> option) {
        List<String> values = given.get(option.name());
        if (values != null) {
            return Optional.of(option.parse(values));
        }
        String stored = defaults.get(option.name());
        return (stored != null ? Optional.of(stored) : option.defaultValue())
                .map(value -> option.parse(List.of(value)));
    }

    /**
     * The given value, or else the default.
     *
     * @throws InputException if there is neither
     */
    public <T> T get(Option<T> option) {
        return find(option)
                .orElseThrow(() -> new InputException(
                        "--" + option.name() + " " + option.label() + " is required. " + option.help()));
    }
}
