package io.mcmc.models.changepoint;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Request;
import io.mcmc.math.regression.Settings;
import io.mcmc.math.regression.TimeOrder;
import io.mcmc.models.changepoint.model.Timeline;
import io.mcmc.sampling.breaks.BreakPrior;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the prior on breaks. */
final class BreakOptions {
    private static final int WIDEST_RANGE = 50;

    /** The most cells in the table of regime probabilities. */
    private static final long MOST_CELLS = 30_000_000;

    private static final double LARGEST_SHAPE = 1e12;
    private static final Pattern COUNTS = Pattern.compile("(-?\\d{1,9})(?:\\.\\.(-?\\d{1,9}))?");

    private static final Option<String> BREAKS = Option.text(
                    "m", "M|LO..HI", "The number of breaks, or a range of numbers to compare.")
            .withDefault("1");
    private static final Option<Integer> MIN_LENGTH =
            Option.integer("min-length", "The fewest rows in a regime.").withDefault("1");
    private static final Option<String> A = Option.text(
                    "a",
                    "X|auto",
                    "With --b: a regime's chance of going on is beta(a, b). auto is b * round(rows / (m + 1)).")
            .withDefault("auto");
    private static final Option<Double> GIVEN_A = Option.number("a", "");
    private static final Option<Double> B = Option.number("b", "See --a.").withDefault("0.1");

    static final List<Option<?>> OPTIONS = List.of(BREAKS, MIN_LENGTH, Timeline.TIME, TimeOrder.OPTION, A, B);

    private BreakOptions() {}

    static boolean isRange(Options options) {
        return options.get(BREAKS).contains("..");
    }

    /** The prior for each number of breaks, which is recorded. */
    static List<BreakPrior> read(Request request, int rows) {
        Options options = request.options();
        String text = options.get(BREAKS).strip();
        Matcher counts = COUNTS.matcher(text);
        if (!counts.matches()) {
            throw new InputException("--m needs a whole number of breaks or a range such as 0..4, not '" + text + "'.");
        }
        int fewest = Integer.parseInt(counts.group(1));
        int most = isRange(options) ? Integer.parseInt(counts.group(2)) : fewest;
        int minLength = options.get(MIN_LENGTH);
        requireRoom(fewest, most, minLength, rows);
        double b = shape(options, B);
        boolean auto = options.get(A).equals("auto");
        List<BreakPrior> priors = new ArrayList<>();
        for (int m = fewest; m <= most; m++) {
            double a = auto
                    ? request.priors().replay("a for m = " + m, b * Math.rint(rows / (m + 1.0)))[0]
                    : shape(options, GIVEN_A);
            priors.add(new BreakPrior(rows, m, a, b, minLength));
        }
        if (isRange(options)) {
            request.priors().record("m", "uniform on " + fewest + ".." + most, true);
        }
        if (most > 0) {
            String a = auto && most > fewest
                    ? Settings.format(b) + "*round(" + rows + "/(m+1))"
                    : Settings.format(priors.get(0).a());
            request.priors().record("stay", "beta(" + a + "," + Settings.format(b) + ")", true);
        }
        return priors;
    }

    /** A positive shape of a prior, small enough to leave the data's share of a log density its digits. */
    static double shape(Options options, Option<Double> option) {
        double value = Settings.positive(options, option);
        if (value > LARGEST_SHAPE) {
            throw new InputException(
                    "--" + option.name() + " must be at most 1e12, not " + Settings.format(value) + ".");
        }
        return value;
    }

    /** As {@link #shape}, for one that follows from a mean and the given variance. */
    static double shapeOfMoments(double shape, Option<Double> variance) {
        if (!(shape > 0 && shape <= LARGEST_SHAPE)) {
            throw new InputException("The square of the prior's mean over --" + variance.name()
                    + " must be above 0 and at most 1e12. Check both values.");
        }
        return shape;
    }

    private static void requireRoom(int fewest, int most, int minLength, int rows) {
        if (fewest < 0) {
            throw new InputException("--m must be at least 0, not " + fewest + ".");
        }
        if (fewest > most) {
            throw new InputException("--m " + fewest + ".." + most + " runs backwards. Put the smaller number first.");
        }
        if (minLength < 1 || minLength > rows) {
            throw new InputException(
                    "--min-length must be from 1 to the series' " + rows + " rows, not " + minLength + ".");
        }
        if (most >= rows / minLength) {
            throw new InputException("--m " + most + " needs " + (most + 1L) * minLength + " rows, "
                    + (minLength == 1 ? "one" : "--min-length " + minLength) + " for each regime, and the series has "
                    + rows + ". Use at most --m " + (rows / minLength - 1) + ".");
        }
        long limit = Math.min(BreakPrior.MOST_BREAKS, MOST_CELLS / rows - 1);
        if (most > limit) {
            throw new InputException("--m can be at most " + limit + " for a series of " + rows + " rows, not " + most
                    + ". Fit the series in parts.");
        }
        if (most - fewest > WIDEST_RANGE) {
            throw new InputException("A range of --m can span at most " + WIDEST_RANGE + ", not " + (most - fewest)
                    + ". Narrow it; evidences of separate fits can be compared.");
        }
    }
}
