package io.mcmc.core.table;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Places labels of half-years, quarters, months, weeks and seasons in time, each at its first day. */
final class Periods {
    private static final int MONTHS = 12;
    private static final String YEAR = "(?:FY ?)?(?<year>\\d{4})";
    private static final String ANY_YEAR = "(?:FY ?|')?(?<year>\\d{4}|\\d{2})";
    private static final String GAP = "[-/.:_, ]{0,2}";
    private static final String MARK = "[-/._ ]";

    /** The first form that fits every cell is taken. So 2000/01 and 2001/02 are seasons, and not months. */
    private static final List<Form> FORMS = List.of(
            new Form(YEAR + "[-/\\u2013](?<part>\\d{2}|\\d{4})", Periods::season),
            months(YEAR + GAP + "(?:Q|Qtr ?)(?<part>[1-4])", 3),
            months("(?<year>\\d{2})" + GAP + "Q(?<part>[1-4])", 3),
            months("(?:Q|Qtr ?)(?<part>[1-4])" + GAP + ANY_YEAR, 3),
            months("(?<part>[1-4])Q" + GAP + ANY_YEAR, 3),
            months(YEAR + GAP + "[HS](?<part>[12])", 6),
            months("[HS](?<part>[12])" + GAP + YEAR, 6),
            months("(?<part>[12])H" + GAP + ANY_YEAR, 6),
            months(YEAR + "(?:" + GAP + "M|" + MARK + "|\\u5e74)(?<part>\\d{1,2})\\u6708?", 1),
            months("M?(?<part>\\d{1,2})" + MARK + YEAR, 1),
            months("(?<part>[a-z]{3,9})" + GAP + YEAR, 1),
            months(YEAR + GAP + "(?<part>[a-z]{3,9})", 1),
            new Form(YEAR + GAP + "W(?<part>\\d{1,2})", Periods::week),
            new Form("(?:W|Week ?)(?<part>\\d{1,2})" + MARK + YEAR, Periods::week));

    /** Jan-24 may be a month or a day. */
    private static final Form MONTH_AND_SHORT_YEAR = months("(?<part>[a-z]{3,9})[-' ]{1,2}(?<year>\\d{2})", 1);

    private Periods() {}

    private record Form(Pattern pattern, ToDoubleFunction<Matcher> day) {
        Form(String pattern, ToDoubleFunction<Matcher> day) {
            this(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE), day);
        }

        Optional<double[]> read(Cells cells) {
            return readAll(cells, text -> {
                Matcher parts = pattern.matcher(text);
                return parts.matches() ? day.applyAsDouble(parts) : Double.NaN;
            });
        }
    }

    /** Days since 1970, NaN where missing; empty unless every label has the same form. */
    static Optional<double[]> days(Cells cells) {
        for (Form form : FORMS) {
            Optional<double[]> days = form.read(cells);
            if (days.isPresent()) {
                return days;
            }
        }
        return MONTH_AND_SHORT_YEAR
                .read(cells)
                .filter(Periods::areSuccessiveMonths)
                .or(() -> readAll(cells, Periods::bareMonth).flatMap(Periods::withYears));
    }

    private static Optional<double[]> readAll(Cells cells, ToDoubleFunction<String> reader) {
        double[] values = new double[cells.size()];
        for (int row = 0; row < values.length; row++) {
            Optional<String> text = cells.text(row);
            values[row] = text.isPresent() ? reader.applyAsDouble(text.get()) : Double.NaN;
            if (text.isPresent() && Double.isNaN(values[row])) {
                return Optional.empty();
            }
        }
        return Optional.of(values);
    }

    /** Periods of so many months, numbered within the year or named. */
    private static Form months(String pattern, int length) {
        return new Form(pattern, parts -> {
            String part = parts.group("part");
            int index = Character.isDigit(part.charAt(0)) ? Integer.parseInt(part) : WrittenDate.monthNamed(part);
            return index >= 1 && index * length <= MONTHS ? start(year(parts), (index - 1) * length) : Double.NaN;
        });
    }

    private static double season(Matcher parts) {
        String next = Integer.toString(year(parts) + 1);
        return next.endsWith(parts.group("part")) ? start(year(parts), 0) : Double.NaN;
    }

    /** By ISO 8601, in which the first week holds 4 January. Some programs count from week 0. */
    private static double week(Matcher parts) {
        int week = Integer.parseInt(parts.group("part"));
        LocalDate first = LocalDate.of(year(parts), 1, 4).with(DayOfWeek.MONDAY);
        LocalDate monday = first.plusWeeks(week - 1L);
        if (week > 53) {
            return Double.NaN;
        }
        // A week 0 or 53 that ISO 8601 lacks must not fall on a week of the neighbouring year.
        int shift = monday.get(IsoFields.WEEK_BASED_YEAR) == year(parts) ? 0 : week == 0 ? 1 : -1;
        return (double) monday.plusDays(shift).toEpochDay();
    }

    private static int year(Matcher parts) {
        return WrittenDate.year(parts.group("year"), true);
    }

    private static double start(int year, int monthsLater) {
        return (double) LocalDate.of(year, 1, 1).plusMonths(monthsLater).toEpochDay();
    }

    /** Whether the months leave few gaps, which shows that the numbers in Jan-24 and Feb-24 are years. */
    private static boolean areSuccessiveMonths(double[] days) {
        double[] distinct =
                Arrays.stream(days).filter(Double::isFinite).distinct().sorted().toArray();
        double daysAQuarter = 92;
        return distinct.length > 1 && distinct[distinct.length - 1] - distinct[0] <= daysAQuarter * distinct.length;
    }

    private static double bareMonth(String text) {
        int month = WrittenDate.monthNamed(text.endsWith(".") ? text.substring(0, text.length() - 1) : text);
        return month == 0 ? Double.NaN : month - 1;
    }

    /**
     * Gives years to months that have none. Rows that run through the calendar, forwards or backwards, may pass the new
     * year, as a season from October to March does. Rows in any other order are taken to be of one calendar year, unless
     * they hold December and January without the rest.
     */
    private static Optional<double[]> withYears(double[] months) {
        long distinct =
                Arrays.stream(months).filter(Double::isFinite).distinct().count();
        boolean mayPassNewYear = Arrays.stream(months).anyMatch(month -> month == 0)
                && Arrays.stream(months).anyMatch(month -> month == MONTHS - 1);
        return unwound(months, 1)
                .or(() -> unwound(months, -1))
                .or(() -> mayPassNewYear && distinct < MONTHS ? Optional.empty() : Optional.of(months))
                .map(counts -> Arrays.stream(counts)
                        .map(count -> Double.isNaN(count) ? count : start(1970, (int) count))
                        .toArray());
    }

    /** Months counted on from the first row's, if no step in the given direction is longer than a quarter. */
    private static Optional<double[]> unwound(double[] months, int direction) {
        double[] counts = months.clone();
        double last = Double.NaN;
        for (int row = 0; row < counts.length; row++) {
            if (!Double.isNaN(last) && !Double.isNaN(months[row])) {
                int step = Math.floorMod(direction * (int) (months[row] - last), MONTHS);
                if (step > MONTHS / 4) {
                    return Optional.empty();
                }
                counts[row] = last + direction * step;
            }
            last = Double.isNaN(counts[row]) ? last : counts[row];
        }
        return Optional.of(counts);
    }
}
