package io.mcmc.models.popdyn.surplus;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Request;
import io.mcmc.models.popdyn.common.Years;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Reads and checks the table of an assessment. */
final class FisheryReader {
    static final Option<String> CATCH =
            Option.text("catch", "COLUMN", "The column of catches.").withDefault("catch");
    static final Option<String> INDEX =
            Option.text("index", "COLUMN[,COLUMN...]", "The columns of abundance indices, with NA in any gaps.");
    static final Option<String> INDEX_SE = Option.text(
            "index-se",
            "COLUMN|none[,...]",
            "For each index, a column of known standard errors of its log (a CV serves), or none.");
    static final Option<Double> FIXED_SE = Option.number("fixed-se", "A further known sd of every log index value.")
            .withDefault("0");

    private static final String NONE = "none";
    private static final int MOST_INDICES = 40;

    private FisheryReader() {}

    static Fishery read(Request request) {
        Options options = request.options();
        List<String> names = indexNames(options);
        List<String> errors = options.find(INDEX_SE)
                .map(FisheryReader::split)
                .orElseGet(() -> Collections.nCopies(names.size(), NONE));
        if (errors.size() != names.size()) {
            throw new InputException("--index names " + names.size() + " columns, but --index-se names " + errors.size()
                    + ". Give one for each index, in the same order, with none for an index that has no such column.");
        }
        double fixed = options.get(FIXED_SE);
        if (fixed < 0) {
            throw new InputException("--fixed-se is an sd, and cannot be negative.");
        }
        Years years = consecutiveYears(request);
        double[] catches = catches(years, options.get(CATCH));
        return new Fishery(
                years.year(0),
                catches,
                years.rows(),
                IntStream.range(0, names.size())
                        .mapToObj(j -> index(years, names.get(j), errors.get(j), fixed))
                        .toList());
    }

    private static List<String> indexNames(Options options) {
        List<String> names = split(options.get(INDEX));
        if (names.size() > MOST_INDICES) {
            throw new InputException(
                    "--index names " + names.size() + " columns, and the limit is " + MOST_INDICES + ".");
        }
        for (String name : names) {
            if (Collections.frequency(names, name) > 1) {
                throw new InputException("--index names '" + name + "' twice. Name each index once.");
            }
        }
        return names;
    }

    private static List<String> split(String list) {
        return Arrays.stream(list.split(",", -1)).map(String::strip).toList();
    }

    private static Years consecutiveYears(Request request) {
        Years years = Years.of(request);
        if (years.size() < Fishery.FEWEST_YEARS) {
            throw new InputException("Column '" + request.options().get(Years.COLUMN) + "' has " + years.size()
                    + " years, and an assessment needs at least " + Fishery.FEWEST_YEARS + ".");
        }
        for (int t = 1; t < years.size(); t++) {
            if (years.year(t) != years.year(t - 1) + 1) {
                throw new InputException(request.data().locate(years.rows()[t]) + ": column '"
                        + request.options().get(Years.COLUMN) + "' skips " + (years.year(t - 1) + 1)
                        + ". Add a row with that year's catch, and NA for any index that it lacks.");
            }
        }
        years.span();
        return years;
    }

    private static double[] catches(Years years, String column) {
        double[] catches = years.numbers(column);
        for (int t = 0; t < catches.length; t++) {
            if (!(catches[t] >= 0)) {
                throw years.refusal(t, column, "Every year needs a catch of 0 or more.");
            }
        }
        if (Arrays.stream(catches).allMatch(each -> each == 0)) {
            throw new InputException("Column '" + column + "' is 0 in every year from " + years.year(0) + " to "
                    + years.year(catches.length - 1) + ". Without a catch, nothing gives the stock's size a scale.");
        }
        return catches;
    }

    private static Fishery.Index index(Years years, String name, String errorColumn, double fixed) {
        double[] values = years.numbers(name);
        double[] errors = errorColumn.equals(NONE) ? new double[values.length] : years.numbers(errorColumn);
        Fishery.Index index = new Fishery.Index(
                name,
                values,
                Arrays.stream(errors).map(se -> se * se + fixed * fixed).toArray());
        int[] times = index.times();
        for (int t : times) {
            if (values[t] <= 0) {
                throw years.refusal(t, name, "An index must be above 0. Write NA for a year without a value.");
            }
            if (!(errors[t] >= 0)) {
                throw years.refusal(
                        t, errorColumn, "The value of '" + name + "' there needs a standard error of 0 or more.");
            }
        }
        if (times.length < 2) {
            throw new InputException("Column '" + name + "' has "
                    + (times.length == 0 ? "no value" : "a value only in " + years.year(times[0]))
                    + ", and an index needs at least 2. Leave it out of --index.");
        }
        return index;
    }
}
