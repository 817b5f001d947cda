package io.mcmc.models.popdyn.common;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The options of a projection, which a fit and the {@code project} tool share. */
public final class Horizon {
    public static final Option<Integer> YEARS = Option.integer(
            "project-years", "How many years to project, at most 200. A projection of catches takes 10 by default.");

    /** The catches as they were typed, each a number of 0 or more. */
    public static final Option<List<String>> CATCHES = Option.of(
            "project-catch", "X[,X...]", "Constant yearly catches under which to project a stock.", Horizon::catches);

    public static final Option<Double> THRESHOLD =
            Option.number("threshold", "The abundance at or below which a projected population is quasi-extinct.");

    /** The most values that a projection of a stored run holds in memory. It thins the draws to fit. */
    public static final int MOST_VALUES = 24_000_000;

    private static final int LONGEST = 200;

    private Horizon() {}

    private static List<String> catches(String list) {
        List<String> labels =
                Arrays.stream(list.split(",", -1)).map(String::strip).toList();
        Set<Double> seen = new HashSet<>();
        for (String label : labels) {
            if (!label.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?")) {
                throw new InputException(
                        "--project-catch needs numbers of 0 or more with commas between them, not '" + label + "'.");
            }
            if (!seen.add(Double.valueOf(label))) {
                throw new InputException("--project-catch has " + label + " twice. Give each catch once.");
            }
        }
        return labels;
    }

    /** The number of years that the user gave, if any. */
    public static Optional<Integer> of(Options options) {
        Optional<Integer> years = options.find(YEARS);
        if (years.isPresent() && (years.get() < 1 || years.get() > LONGEST)) {
            throw new InputException("--project-years must be from 1 to " + LONGEST + ", not " + years.get() + ".");
        }
        return years;
    }
}
