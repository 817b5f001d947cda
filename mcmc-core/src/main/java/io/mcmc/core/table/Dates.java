package io.mcmc.core.table;

import io.mcmc.api.InputException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Places a column of dates in time. The column as a whole must fit one way of writing them. */
final class Dates {
    private static final double SECONDS_A_DAY = 86_400;

    /** Two-digit years run from 1969 to 2068, as in POSIX. */
    private static final int FIRST_SHORT_YEAR = 1969;

    /** Punctuation is first turned into spaces. {@code Y} stands for a year of two digits. */
    private static final List<String> FORMS = List.of(
            "uuuu M d",
            "d M uuuu",
            "M d uuuu",
            "d MMM uuuu",
            "d MMMM uuuu",
            "MMM d uuuu",
            "MMMM d uuuu",
            "d M Y",
            "M d Y",
            "Y M d",
            "d MMM Y",
            "uuuu M",
            "M uuuu",
            "MMM uuuu",
            "MMMM uuuu");

    private Dates() {}

    static Optional<double[]> days(String column, Cells cells, Origin origin) {
        Optional<double[]> found = Optional.empty();
        for (String form : FORMS) {
            Optional<double[]> reading = read(cells, formatter(form));
            if (reading.isEmpty()) {
                continue;
            }
            int differs = found.isEmpty() ? -1 : Arrays.mismatch(found.get(), reading.get());
            if (differs >= 0) {
                throw new InputException(origin.locate(differs) + ": the date "
                        + Words.quote(cells.text(differs).orElseThrow()) + " in column '" + column
                        + "' is ambiguous: it may be " + day(found.get()[differs]) + " or "
                        + day(reading.get()[differs]) + ". Write the dates as year-month-day.");
            }
            found = reading;
        }
        return found;
    }

    private static Optional<double[]> read(Cells cells, DateTimeFormatter form) {
        double[] days = new double[cells.size()];
        try {
            for (int row = 0; row < days.length; row++) {
                days[row] = cells.text(row).map(text -> days(text, form)).orElse(Double.NaN);
            }
            return Optional.of(days);
        } catch (DateTimeParseException anotherForm) {
            return Optional.empty();
        }
    }

    private static double days(String text, DateTimeFormatter form) {
        String spaced =
                text.replace(",", "").replace('/', ' ').replace('-', ' ').replace('.', ' ');
        TemporalAccessor parsed = form.parse(spaced);
        LocalTime time = parsed.query(TemporalQueries.localTime());
        return LocalDate.from(parsed).toEpochDay() + (time == null ? 0 : time.toSecondOfDay() / SECONDS_A_DAY);
    }

    private static DateTimeFormatter formatter(String form) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        int year = form.indexOf('Y');
        if (year >= 0) {
            builder.appendPattern(form.substring(0, year)).appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR);
        }
        return builder.appendPattern(form.substring(year + 1) + "[['T'][ ]H:mm[:ss]['Z']]")
                .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    private static LocalDate day(double days) {
        return LocalDate.ofEpochDay((long) Math.floor(days));
    }
}
