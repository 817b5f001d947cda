package io.mcmc.core.table;

import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one date, with perhaps a time of day, in each order that its parts may have. */
final class WrittenDate {
    /** Year-month-day, day-month-year and month-day-year. */
    static final int ORDERS = 3;

    private static final int LONGEST = 60;
    private static final double SECONDS_A_DAY = 86_400;

    /** Two-digit years run from 1969 to 2068, as in POSIX. */
    private static final int FIRST_SHORT_YEAR = 1969;

    /** Between parts stands punctuation, the sign for year or month in Chinese and Japanese, or nothing: 31jan2024. */
    private static final Pattern FORM = Pattern.compile(
            "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*+,? )?"
                    + "(\\d{1,4}+|[a-z]{3,9}+)(?:st|nd|rd|th)?(?:[-/., \\u5e74]{1,2}|(?=[a-z]))"
                    + "(\\d{1,2}+|[a-z]{3,9}+)(?:st|nd|rd|th)?(?:[-/., \\u6708]{1,2}|(?<=[a-z]))"
                    + "(\\d{1,4}+)\\u65e5?"
                    + "(?:(?:t|,? +)(?<hour>[01]?\\d|2[0-4]):(?<minute>[0-5]\\d)(?::(?<second>[0-6]\\d(?:\\.\\d+)?))?"
                    + " ?(?<half>[ap]m)? ?(?:z|utc|gmt)?(?:(?<zone>[-+]\\d\\d):?(?<zoneMinute>\\d\\d)?)?)?",
            Pattern.CASE_INSENSITIVE);

    private WrittenDate() {}

    /** Days since 1970 in each order, NaN where the text is no date in that order. */
    static double[] days(String text) {
        double[] days = new double[ORDERS];
        Arrays.fill(days, Double.NaN);
        Matcher parts = FORM.matcher(text);
        if (text.length() > LONGEST || !parts.matches()) {
            return days;
        }
        String first = parts.group(1);
        String second = parts.group(2);
        String third = parts.group(3);
        boolean named = !isNumber(first) || !isNumber(second);
        // Labels such as 1.2.10 and 3-1-12 are seldom dates.
        boolean shortYears = named || text.contains("/") || first.length() + second.length() + third.length() == 6;
        double time = parts.group("hour") == null ? 0 : seconds(parts) / SECONDS_A_DAY;
        days[0] = day(year(first, shortYears && !named), second, third) + time;
        days[1] = day(year(third, shortYears), second, first) + time;
        days[2] = day(year(third, shortYears), first, second) + time;
        return days;
    }

    /** From 1 to 12 for an English name or its first three letters or more, and otherwise 0. */
    static int monthNamed(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        for (Month month : Month.values()) {
            if (upper.length() >= 3 && month.name().startsWith(upper)) {
                return month.getValue();
            }
        }
        return 0;
    }

    /** Negative if the text is no year. */
    static int year(String text, boolean mayBeShort) {
        if (!isNumber(text) || !(text.length() == 4 || (text.length() == 2 && mayBeShort))) {
            return -1;
        }
        int year = Integer.parseInt(text);
        return text.length() == 4 ? year : FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100);
    }

    private static double day(int year, String monthText, String dayText) {
        if (year < 0 || !isNumber(dayText) || dayText.length() > 2 || (isNumber(monthText) && monthText.length() > 2)) {
            return Double.NaN;
        }
        int month = isNumber(monthText) ? Integer.parseInt(monthText) : monthNamed(monthText);
        int day = Integer.parseInt(dayText);
        return month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day)
                ? (double) LocalDate.of(year, month, day).toEpochDay()
                : Double.NaN;
    }

    /** Since midnight, in universal time if an offset is given. */
    private static double seconds(Matcher parts) {
        double hour = number(parts, "hour");
        String half = parts.group("half");
        if (half != null) {
            hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
        }
        double zone = number(parts, "zone");
        double minute = number(parts, "minute") - Math.copySign(number(parts, "zoneMinute"), zone);
        return 3600 * (hour - zone) + 60 * minute + number(parts, "second");
    }

    private static double number(Matcher parts, String name) {
        String text = parts.group(name);
        return text == null ? 0 : Double.parseDouble(text);
    }

    private static boolean isNumber(String part) {
        return Character.isDigit(part.charAt(0));
    }
}
