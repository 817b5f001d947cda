package io.mcmc.models.changepoint.model;

import io.mcmc.api.ResultTable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** For each row, the probabilities of starting a regime and of being in each. */
final class ProbabilityTable {
    private static final String NAME = "regime_probabilities";
    private static final double NOTABLE = 0.001;
    private static final int MOST_SHOWN = 25;

    private final Timeline timeline;
    private final IntToDoubleFunction starting;
    private final List<IntToDoubleFunction> columns = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    private ProbabilityTable(Timeline timeline, IntToDoubleFunction starting) {
        this.timeline = timeline;
        this.starting = starting;
        columns.add(starting);
        names.add(timeline.name());
        names.add("break_prob");
    }

    static ProbabilityTable of(Timeline timeline, BreakLaw law) {
        ProbabilityTable table = new ProbabilityTable(timeline, law::breakAt);
        for (int j = 0; j <= law.breaks(); j++) {
            int regime = j;
            table.columns.add(row -> law.inRegime(row, regime));
            table.names.add("regime_" + (j + 1));
        }
        return table;
    }

    /** Without regimes, whose number varies. */
    static ProbabilityTable averaged(Timeline timeline, double[] breakProbabilities) {
        return new ProbabilityTable(timeline, row -> Math.min(1, breakProbabilities[row]));
    }

    /** Its cells are made as they are read, since a long series has millions. */
    ResultTable whole() {
        List<List<Object>> rows = new ArrayList<>(timeline.rows());
        for (int row = 0; row < timeline.rows(); row++) {
            rows.add(new Row(row, false));
        }
        return new ResultTable(NAME, "Probabilities of a break and of each regime", names, rows);
    }

    /** The rows at which a break may fall or the regime is in doubt, or if they are many, the likeliest breaks. */
    ResultTable uncertain() {
        List<Integer> notable = new ArrayList<>();
        for (int row = 0; row < timeline.rows(); row++) {
            if (isNotable(row)) {
                notable.add(row);
            }
        }
        String title = "Rows that may start a regime" + (columns.size() > 1 ? " or whose regime is in doubt" : "");
        if (notable.size() > MOST_SHOWN) {
            title = "The " + MOST_SHOWN + " rows likeliest to start a regime";
            notable.sort(Comparator.comparingDouble(row -> -starting.applyAsDouble(row)));
            notable = new ArrayList<>(notable.subList(0, MOST_SHOWN));
            Collections.sort(notable);
        }
        List<List<Object>> rows = new ArrayList<>();
        for (int row : notable) {
            rows.add(new Row(row, true));
        }
        return new ResultTable("uncertain_rows", title + " (all rows are in " + NAME + ".csv)", names, rows);
    }

    private boolean isNotable(int row) {
        for (IntToDoubleFunction column : columns) {
            double probability = column.applyAsDouble(row);
            if (probability > NOTABLE && probability < 1 - NOTABLE) {
                return true;
            }
        }
        return starting.applyAsDouble(row) > NOTABLE;
    }

    private final class Row extends AbstractList<Object> {
        private final int row;
        private final boolean shown;

        Row(int row, boolean shown) {
            this.row = row;
            this.shown = shown;
        }

        @Override
        public Object get(int column) {
            if (column == 0) {
                return timeline.label(row);
            }
            double probability = columns.get(column - 1).applyAsDouble(row);
            // Further digits are only the rounding of running sums.
            return shown ? BreakTables.rounded(probability, 3) : Math.rint(probability * 1e12) / 1e12;
        }

        @Override
        public int size() {
            return names.size();
        }
    }
}
