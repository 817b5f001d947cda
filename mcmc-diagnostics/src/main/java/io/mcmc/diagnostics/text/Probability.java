package io.mcmc.diagnostics.text;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import java.util.List;
import java.util.Map;

/** Options whose value lies strictly between 0 and 1. */
public final class Probability {
    private Probability() {}

    public static Option<Double> option(String name, String help, String defaultValue) {
        Option<Double> number = Option.number(name, help);
        return Option.of(
                        name,
                        "P",
                        help,
                        text -> check(
                                name,
                                Options.of(List.of(number), Map.of(name, List.of(text)))
                                        .get(number)))
                .withDefault(defaultValue);
    }

    /** Returns the value of the named option if it is a probability. */
    public static double check(String name, double value) {
        if (!(value > 0 && value < 1)) {
            throw new InputException("--" + name + " must lie between 0 and 1, not " + value + ".");
        }
        return value;
    }
}
