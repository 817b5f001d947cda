package io.mcmc.diagnostics.text;

import io.mcmc.api.Finding;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Pieces of the sentences in findings. */
public final class Words {
    private static final int MOST_NAMED = 5;

    private Words() {}

    /** The first few names, and how many more there are: {@code "a, b and c"}. */
    public static String list(List<String> names) {
        int last = names.size() - 1;
        if (names.size() > MOST_NAMED) {
            return String.join(", ", names.subList(0, MOST_NAMED)) + " and " + (names.size() - MOST_NAMED) + " more";
        }
        return last == 0 ? names.get(0) : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
    }

    /** A finding whose sentence lists some names; none if there are no names. */
    public static List<Finding> finding(Finding.Severity severity, String before, List<String> names, String after) {
        return names.isEmpty() ? List.of() : List.of(new Finding(severity, before + list(names) + after));
    }

    /** A count with its noun: {@code "1 draw"}, {@code "3 draws"}. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** A probability as a percentage: {@code "97.5%"}. */
    public static String percent(double probability) {
        return BigDecimal.valueOf(probability)
                        .movePointRight(2)
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }

    /** A number with a fixed count of decimals, whatever the locale. */
    public static String fixed(double number, int decimals) {
        return Double.isFinite(number)
                ? new BigDecimal(number)
                        .setScale(decimals, RoundingMode.HALF_EVEN)
                        .toPlainString()
                : String.valueOf(number);
    }
}
