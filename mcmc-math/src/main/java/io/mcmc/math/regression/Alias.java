package io.mcmc.math.regression;

import io.mcmc.api.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An MCMCpack function whose name selects a model.
 *
 * @param advice for each argument of its own that is no option here, with hyphens for dots, what to do instead
 */
public record Alias(String name, List<Difference> differences, Map<String, String> advice) {
    public static Alias of(String name, Difference... differences) {
        return new Alias(name, List.of(differences), Map.of());
    }

    /** With one more difference if it applies, as one that depends on the data or the formula may not. */
    public Alias with(boolean applies, Difference difference) {
        List<Difference> all = new ArrayList<>(differences);
        all.add(difference);
        return applies ? new Alias(name, all, advice) : this;
    }

    public Alias refusing(String instead, String... arguments) {
        Map<String, String> all = new HashMap<>(advice);
        for (String argument : arguments) {
            all.put(argument, instead);
        }
        return new Alias(name, differences, all);
    }

    public boolean isNamedBy(Request request) {
        return request.modelName().equals(name);
    }

    /** Under this name, warns of each difference that the user has not settled. */
    public void report(Request request) {
        report(request, List.of());
    }

    /** As {@link #report(Request)}, where a difference is {@link Difference#ofCoefficients}. */
    public void report(Request request, List<String> coefficients) {
        if (isNamedBy(request)) {
            for (Difference difference : differences) {
                Optional<String> notice = difference.notice(request.options(), coefficients);
                if (notice.isPresent()) {
                    request.warn(name + " " + notice.get());
                }
            }
        }
    }
}
