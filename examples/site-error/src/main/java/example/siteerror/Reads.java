package example.siteerror;

import io.mcmc.api.Column;
import io.mcmc.api.Factor;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Table;
import java.util.Arrays;
import java.util.Map;

/** One table's rows, checked. Sites and samples are numbered in maps that all of a study's tables share. */
final class Reads {
    static final Option<String> SITE = column("site", "The column of sites; any labels.");
    static final Option<String> SAMPLE = column("sample", "The column of samples.");
    static final Option<String> DEPTH = column("depth", "The column of all reads.");
    static final Option<String> ALT = column("alt", "The column of reads that show the alternative allele.");

    final Table table;
    final int[] site;
    final int[] sample;
    final double[] depth;
    final double[] alt;

    Reads(Table table, Options options, Map<String, Integer> sites, Map<String, Integer> samples) {
        this.table = table;
        site = numbered(table.column(options.get(SITE)), sites);
        sample = numbered(table.column(options.get(SAMPLE)), samples);
        depth = counts(table.column(options.get(DEPTH)));
        alt = counts(table.column(options.get(ALT)));
        for (int row = 0; row < alt.length; row++) {
            if (alt[row] > depth[row]) {
                throw new InputException(table.locate(row) + ": alt is " + (long) alt[row] + ", but the depth is only "
                        + (long) depth[row] + ". The depth counts all reads.");
            }
        }
    }

    private static Option<String> column(String name, String help) {
        return Option.text(name, "COLUMN", help).withDefault(name);
    }

    boolean isLabelled(int row) {
        return site[row] != Factor.MISSING && sample[row] != Factor.MISSING;
    }

    boolean isUsable(int row) {
        return isLabelled(row) && depth[row] > 0 && !Double.isNaN(alt[row]);
    }

    /** One number for each pair of site and sample. */
    long pair(int row) {
        return (long) site[row] << Integer.SIZE | sample[row];
    }

    private static int[] numbered(Column column, Map<String, Integer> numbers) {
        Factor factor = column.verbatimFactor();
        int[] ofLevel = factor.levels().stream()
                .mapToInt(level -> numbers.computeIfAbsent(level, absent -> numbers.size()))
                .toArray();
        return Arrays.stream(factor.codes())
                .map(code -> code == Factor.MISSING ? code : ofLevel[code])
                .toArray();
    }

    private double[] counts(Column column) {
        double[] values = column.numbers();
        for (int row = 0; row < values.length; row++) {
            if (!Double.isNaN(values[row]) && (values[row] < 0 || values[row] != (int) values[row])) {
                throw new InputException(table.locate(row) + ": " + column.name() + " is "
                        + column.text(row).orElseThrow() + ", but a count of reads must be a whole number from 0 to "
                        + Integer.MAX_VALUE + ".");
            }
        }
        return values;
    }
}
