package io.mcmc.core.table;

import io.mcmc.api.Column;
import io.mcmc.api.Factor;
import io.mcmc.api.InputException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column of cells, which decides from them whether it holds numbers or text. */
final class DataColumn implements Column {
    private static final int NO_STRAY = -1;
    private static final double[] NO_DAYS = {};

    private final String name;
    private final Origin origin;
    private final Cells cells;
    private final Kind kind;

    /** The first row that holds something other than a finite number. */
    private final int stray;

    /** See {@link #days()}; null until that is called. */
    private double @Nullable [] days;

    DataColumn(String name, Cells given, Origin origin) {
        this.name = name;
        this.origin = origin;
        Map<String, int[]> wordCounts = countWords(given);
        boolean numeric = wordCounts.isEmpty() || isMostlyNumbers(given, wordCounts);
        this.cells = numeric && !wordCounts.isEmpty() ? withoutMissingWords(given) : given;
        this.stray = wordCounts.isEmpty() ? NO_STRAY : firstStray(cells);
        this.kind = numeric ? Kind.NUMBERS : isLogical(cells) ? Kind.LOGICAL : Kind.TEXT;
    }

    /** Cells whose kind was decided elsewhere, as on a larger column that they are part of. */
    DataColumn(String name, Cells cells, Origin origin, Kind kind) {
        this.name = name;
        this.origin = origin;
        this.cells = cells;
        this.kind = kind;
        this.stray = cells.words().length == 0 ? NO_STRAY : firstStray(cells);
    }

    /** Dates whose days were worked out elsewhere. */
    DataColumn(String name, Cells cells, Origin origin, double[] days) {
        this(name, cells, origin, Kind.TEXT);
        this.days = days;
    }

    /** Some rows, which are numbers, dates or text as the whole column is. */
    DataColumn select(int[] rows, Origin theirs) {
        Cells some = cells.select(rows);
        Optional<double[]> all = days();
        if (all.isPresent()) {
            return new DataColumn(
                    name,
                    some,
                    theirs,
                    Arrays.stream(rows).mapToDouble(row -> all.get()[row]).toArray());
        }
        return new DataColumn(name, some, theirs, kind == Kind.TEXT && !isDate() ? Kind.LABELS : kind);
    }

    Kind kind() {
        return kind;
    }

    /** Empty unless the cells are dates that can be read in one way. */
    synchronized Optional<double[]> days() {
        if (days == null) {
            days = kind == Kind.TEXT && Dates.prevail(cells)
                    ? dates().unambiguous().orElse(NO_DAYS)
                    : NO_DAYS;
        }
        return days.length == 0 ? Optional.empty() : Optional.of(days);
    }

    private Dates dates() {
        return new Dates(this, cells.size(), origin::locate);
    }

    Cells cells() {
        return cells;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isNumeric() {
        return kind.isNumeric();
    }

    @Override
    public boolean isDate() {
        return days().isPresent() || (kind == Kind.TEXT && Dates.prevail(cells));
    }

    @Override
    public double[] numbers() {
        if (kind == Kind.LOGICAL) {
            double[] values = new double[cells.size()];
            for (int row = 0; row < values.length; row++) {
                String word = cells.word(row);
                values[row] = word == null ? Double.NaN : Words.answer(word).orElseThrow() ? 1 : 0;
            }
            return values;
        }
        if (stray != NO_STRAY) {
            String word = cells.text(stray).orElseThrow();
            throw new InputException(
                    origin.locate(stray) + ": " + Words.quote(word) + " in column '" + name + "' " + complaint(word));
        }
        return cells.values();
    }

    @Override
    public Optional<String> text(int row) {
        return cells.text(row);
    }

    @Override
    public BitSet missing() {
        BitSet missing = new BitSet();
        double[] values = cells.values();
        for (int row = 0; row < values.length; row++) {
            if (Double.isNaN(values[row]) && cells.word(row) == null) {
                missing.set(row);
            }
        }
        return missing;
    }

    @Override
    public Factor factor() {
        Levels levels = levels();
        Optional<Factor> answers = levels.answers();
        if (answers.isPresent()) {
            return answers.get();
        }
        levels.refuseLookalikes(name, origin);
        return levels.verbatim();
    }

    @Override
    public Factor verbatimFactor() {
        return levels().verbatim();
    }

    private Levels levels() {
        return new Levels(cells, kind, isNumeric() ? Optional.of(cells.values()) : days());
    }

    @Override
    public Optional<double[]> times() {
        if (isNumeric()) {
            return Optional.of(numbers());
        }
        if (isDate()) {
            return days().or(() -> Optional.of(dates().days()));
        }
        return Optional.of(cells)
                .filter(Dates::prevail)
                .map(labels -> dates())
                .filter(Dates::areAllDates)
                .map(Dates::days)
                .or(() -> Periods.days(cells));
    }

    private String complaint(String word) {
        if (!isNumeric()) {
            return "is not a number, and numbers are needed here.";
        }
        if (Words.mayNeedDecimalMark(word)) {
            return "is ambiguous: its marks may be decimal or may group thousands. Give the file's decimal mark as"
                    + " --decimal '.' or --decimal ','; the other mark is then taken to group thousands.";
        }
        return "is not a finite number. Mend it, or write NA if the value is missing. If the column holds categories,"
                + " write factor(" + name + ") in the formula.";
    }

    /** How often each word that has no value occurs. */
    private static Map<String, int[]> countWords(Cells cells) {
        Map<String, int[]> counts = new HashMap<>();
        for (int row = 0; row < cells.words().length; row++) {
            String word = cells.word(row);
            if (word != null && !cells.hasValue(row)) {
                counts.computeIfAbsent(word, unseen -> new int[1])[0]++;
            }
        }
        return counts;
    }

    /** Numbers prevail if they fill half the cells, or if there are more different numbers than different words. */
    private static boolean isMostlyNumbers(Cells cells, Map<String, int[]> wordCounts) {
        int numbers = 0;
        int words = 0;
        int differentNumbers = 0;
        int differentWords = 0;
        for (Map.Entry<String, int[]> entry : wordCounts.entrySet()) {
            if (Words.resemblesNumber(entry.getKey())) {
                numbers += entry.getValue()[0];
                differentNumbers++;
            } else if (!Words.isMissingAmongNumbers(entry.getKey())) {
                words += entry.getValue()[0];
                differentWords++;
            }
        }
        Set<Double> values = new HashSet<>();
        for (double value : cells.values()) {
            if (!Double.isNaN(value)) {
                values.add(value);
                if (++numbers >= words || differentNumbers + values.size() > differentWords) {
                    return true;
                }
            }
        }
        return numbers >= words || differentNumbers > differentWords;
    }

    private static Cells withoutMissingWords(Cells cells) {
        @Nullable String[] words = cells.words().clone();
        for (int row = 0; row < words.length; row++) {
            String word = words[row];
            if (word != null && Words.isMissingAmongNumbers(word)) {
                words[row] = null;
            }
        }
        return new Cells(cells.values(), cells.decimals(), words);
    }

    private static int firstStray(Cells cells) {
        for (int row = 0; row < cells.size(); row++) {
            if (cells.word(row) != null && !cells.hasValue(row)) {
                return row;
            }
        }
        return NO_STRAY;
    }

    private static boolean isLogical(Cells cells) {
        for (int row = 0; row < cells.size(); row++) {
            String word = cells.word(row);
            if (word == null ? cells.hasValue(row) : Words.answer(word).isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
