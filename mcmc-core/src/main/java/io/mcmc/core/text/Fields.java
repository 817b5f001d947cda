package io.mcmc.core.text;

import io.mcmc.api.InputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An object read from JSON or YAML. Scalars are kept as the text that was written, and a single value counts as a list
 * of one. Asking for a field in a shape that it does not have is an {@link InputException}.
 */
public final class Fields {
    private final Map<String, List<Object>> fields;

    Fields(Map<String, List<Object>> fields) {
        this.fields = fields;
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(fields.keySet());
    }

    public String text(String name) {
        return only(name, texts(name));
    }

    public Fields object(String name) {
        return only(name, objects(name));
    }

    /** The field's values; none if it is absent. */
    public List<String> texts(String name) {
        return all(name, String.class, "text or numbers");
    }

    public List<Fields> objects(String name) {
        return all(name, Fields.class, "names with their values");
    }

    private <T> List<T> all(String name, Class<T> type, String expected) {
        List<T> values = new ArrayList<>();
        for (Object value : fields.getOrDefault(name, List.of())) {
            if (!type.isInstance(value)) {
                throw new InputException("'" + name + "' must hold " + expected + ".");
            }
            values.add(type.cast(value));
        }
        return values;
    }

    private static <T> T only(String name, List<T> values) {
        if (values.size() != 1) {
            throw new InputException("'" + name + "' must have one value, not " + values.size() + ".");
        }
        return values.get(0);
    }
}
