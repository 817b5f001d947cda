package io.mcmc.models.latent.input;

import io.mcmc.api.Column;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a table with a row for each answer. Subjects and items keep their order of first appearance. */
public final class LongTable {
    public static final Option<String> ITEM_COLUMN =
            Option.text("item-column", "COLUMN", "For data with a row per answer: the column that names the item.");
    public static final Option<String> RESPONSE =
            Option.text("response", "COLUMN", "For data with a row per answer: the column of 0 and 1.");

    private LongTable() {}

    public static boolean isWanted(Options options) {
        return options.isGiven(ITEM_COLUMN) || options.isGiven(RESPONSE);
    }

    public static Answers read(Table table, Options options) {
        if (options.isGiven(WideTable.ITEMS) || options.isGiven(WideTable.COLUMNS)) {
            throw new InputException("--items and --columns are for data with a row per subject, and --item-column and"
                    + " --response for data with a row per answer. Give one kind.");
        }
        if (Stream.of(WideTable.ID, ITEM_COLUMN, RESPONSE)
                        .flatMap(each -> options.find(each).stream())
                        .distinct()
                        .count()
                < 3) {
            throw new InputException("Data with a row per answer need --id, --item-column and --response, each naming a"
                    + " different column.");
        }
        List<String> subjects = new ArrayList<>();
        List<String> items = new ArrayList<>();
        int[] subjectOf = code(table, table.column(options.get(WideTable.ID)), subjects);
        int[] itemOf = code(table, table.column(options.get(ITEM_COLUMN)), items);
        double[] answers = WideTable.binary(table, table.column(options.get(RESPONSE)));

        int[][] rowsOf = rowsByCode(itemOf, items.size());
        int[] latestRow = new int[subjects.size()];
        Arrays.fill(latestRow, -1);
        List<Indicator> columns = new ArrayList<>();
        for (int item = 0; item < rowsOf.length; item++) {
            int[] who = new int[rowsOf[item].length];
            double[] values = new double[who.length];
            int count = 0;
            for (int row : rowsOf[item]) {
                int earlier = latestRow[subjectOf[row]];
                if (earlier >= 0 && itemOf[earlier] == item) {
                    throw new InputException(table.locate(row) + ": '" + subjects.get(subjectOf[row]) + "' answers '"
                            + items.get(item) + "' a second time, after " + table.locate(earlier) + ". Keep one.");
                }
                latestRow[subjectOf[row]] = row;
                if (!Double.isNaN(answers[row])) {
                    who[count] = subjectOf[row];
                    values[count++] = answers[row];
                }
            }
            columns.add(Indicator.ordered(items.get(item), Arrays.copyOf(who, count), Arrays.copyOf(values, count), 2));
        }
        return new Answers(subjects, columns, List.of());
    }

    /** Each row's place among the labels, which are added to the list as they appear. */
    private static int[] code(Table table, Column column, List<String> labels) {
        Map<String, Integer> places = new HashMap<>();
        int[] codes = new int[table.rows()];
        for (int row = 0; row < codes.length; row++) {
            String label = Labels.required(table, column, row);
            Integer place = places.putIfAbsent(label, labels.size());
            codes[row] = place == null ? labels.size() : place;
            if (place == null) {
                labels.add(label);
            }
        }
        return codes;
    }

    private static int[][] rowsByCode(int[] codes, int count) {
        int[] sizes = new int[count];
        for (int code : codes) {
            sizes[code]++;
        }
        int[][] rows = new int[count][];
        Arrays.setAll(rows, code -> new int[sizes[code]]);
        for (int row = codes.length - 1; row >= 0; row--) {
            rows[codes[row]][--sizes[codes[row]]] = row;
        }
        return rows;
    }
}
