package io.mcmc.models.popdyn.growth;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.models.popdyn.common.Years;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The counts of a population over a span of years, some of which may have none.
 *
 * @param times each count's year, from 0
 */
record Census(int firstYear, int years, int[] times, double[] counts, int[] tableRows, String column, boolean poisson) {
    static final Option<String> COUNT = Option.text("count", "COLUMN", "The column of counts, with NA in any gaps.")
            .withDefault("count");
    static final Option<String> OBSERVATION = Option.choice(
                    "observation", "How counts vary about the true abundance.", List.of("lognormal", "poisson"))
            .withDefault("lognormal");

    private static final int FEWEST_COUNTS = 5;

    static Census read(Request request) {
        String column = request.options().get(COUNT);
        boolean poisson = request.options().get(OBSERVATION).equals("poisson");
        Years years = Years.of(request);
        double[] all = years.numbers(column);
        int[] counted = IntStream.range(0, all.length)
                .filter(at -> !Double.isNaN(all[at]))
                .toArray();
        for (int at : counted) {
            if (poisson && (all[at] < 0 || all[at] != Math.rint(all[at]))) {
                throw years.refusal(at, column, "--observation poisson needs whole counts of 0 or more.");
            }
            if (!poisson && all[at] <= 0) {
                throw years.refusal(
                        at,
                        column,
                        "Lognormal errors need counts above 0. Use --observation poisson if none were seen, or write NA"
                                + " if there was no count.");
            }
        }
        if (counted.length < FEWEST_COUNTS) {
            throw new InputException("Column '" + column + "' has " + counted.length + " counts, and the model needs at"
                    + " least " + FEWEST_COUNTS + ".");
        }
        double[] counts = Arrays.stream(counted).mapToDouble(at -> all[at]).toArray();
        if (Arrays.stream(counts).allMatch(count -> count == 0)) {
            throw new InputException("Column '" + column + "' has no count above 0, so there is no population to fit.");
        }
        return new Census(
                years.year(0),
                years.span(),
                Arrays.stream(counted).map(at -> years.year(at) - years.year(0)).toArray(),
                counts,
                Arrays.stream(counted).map(at -> years.rows()[at]).toArray(),
                column,
                poisson);
    }

    int lastYear() {
        return firstYear + years - 1;
    }

    double[] positiveLogs() {
        return Arrays.stream(counts).filter(count -> count > 0).map(Math::log).toArray();
    }

    Census uncounted() {
        return new Census(firstYear, years, new int[0], new double[0], new int[0], column, poisson);
    }
}
