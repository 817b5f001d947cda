package io.mcmc.core.request;

import io.mcmc.core.text.Fields;
import io.mcmc.core.text.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a fit took by default, to every digit. A run stores it, and is built again from it, so that a later release's
 * defaults cannot change its posterior.
 *
 * @param options the value of each of the model's options that was not given
 * @param priors the text of each default prior, by the name that it was asked for
 * @param numbers those that the model passed through {@link io.mcmc.api.Priors#replay}, by their key
 */
public record Defaults(Map<String, String> options, Map<String, String> priors, Map<String, List<Double>> numbers) {
    /** For a new fit, which takes the defaults of the day. */
    public static final Defaults NONE = new Defaults(Map.of(), Map.of(), Map.of());

    public Defaults withOptions(Map<String, String> values) {
        return new Defaults(values, priors, numbers);
    }

    /** As a tree for {@link Json#write}. Numbers are text, since JSON has no infinity. */
    public Map<String, Object> toJson() {
        Map<String, List<String>> texts = new LinkedHashMap<>();
        for (Map.Entry<String, List<Double>> entry : numbers.entrySet()) {
            texts.put(
                    entry.getKey(),
                    entry.getValue().stream().map(String::valueOf).toList());
        }
        return Json.object("options", options, "priors", priors, "numbers", texts);
    }

    public static Defaults from(Fields json) {
        Fields texts = json.object("numbers");
        Map<String, List<Double>> numbers = new LinkedHashMap<>();
        for (String key : texts.names()) {
            numbers.put(key, texts.texts(key).stream().map(Double::valueOf).toList());
        }
        return new Defaults(
                texts(json.object("options")), texts(json.object("priors")), Collections.unmodifiableMap(numbers));
    }

    private static Map<String, String> texts(Fields json) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (String name : json.names()) {
            texts.put(name, json.text(name));
        }
        return Collections.unmodifiableMap(texts);
    }
}
