package io.mcmc.core;

import io.mcmc.api.Column;
import io.mcmc.api.InputException;
import io.mcmc.api.Observed;
import io.mcmc.api.Predictive;
import io.mcmc.api.Table;
import io.mcmc.api.Workers;
import io.mcmc.core.request.FitOptions;
import io.mcmc.core.table.Edits;
import io.mcmc.core.table.Tables;
import io.mcmc.diagnostics.draws.DrawRows;
import io.mcmc.diagnostics.predict.Averages;
import io.mcmc.diagnostics.text.Words;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A model's expected response, averaged over a table's rows after some of its columns are changed. */
final class Scenarios {
    private static final double VALUES = 4e6;
    private static final int FEWEST_DRAWS = 400;
    /** In standard deviations of the column: small enough to see no curvature, and large enough to outweigh rounding. */
    private static final double STEP = 1e-5;

    private static final double SLOPES_AGREE = 1e-3;
    private static final int TRIAL_DRAWS = 8;

    private final Run run;
    private final Predictive model;
    private final Workers workers;
    private final Set<String> notes = new LinkedHashSet<>();
    private final Table table;
    private final double[] weights;
    private final int cases;
    private final DrawRows draws;

    /** Takes the rows that can be predicted, and of the run's own table only those that were fitted. */
    Scenarios(Run run, Predictive model, Table rows, boolean own, Workers workers) {
        this.run = run;
        this.model = model;
        this.workers = workers;
        table = withoutResponse(rows);
        Predictive.Predictor predictor = model.predictor(table, notes::add);
        cases = predictor.size();
        BitSet used = new BitSet();
        IntStream.range(0, cases).map(predictor::tableRow).forEach(used::set);
        if (own && model instanceof Observed observed) {
            BitSet fitted = new BitSet();
            Arrays.stream(observed.observations().tableRows()).forEach(fitted::set);
            used.and(fitted);
        }
        if (used.isEmpty()) {
            throw new InputException("No row has all the values that the model needs.");
        }
        int count = used.cardinality();
        weights = new double[table.rows()];
        used.stream().forEach(row -> weights[row] = 1.0 / count);
        draws = DrawRows.within(run.draws(), VALUES, cases, FEWEST_DRAWS);
        notes.add("Averaged over " + Words.count(count, "row") + " and " + Words.count(draws.size(), "draw") + ".");
    }

    /** Without its counts of successes and failures, a binomial row is one trial, whose mean is a probability. */
    private Table withoutResponse(Table rows) {
        Set<String> names = new LinkedHashSet<>(rows.names());
        names.retainAll(run.columns().map(Table::names).orElse(rows.names()));
        String formula = String.join("", run.record().options().getOrDefault("formula", List.of()));
        String response = formula.substring(0, Math.max(0, formula.indexOf('~')));
        for (String name : List.copyOf(names)) {
            boolean named = Pattern.compile("(?<![\\w.])" + Pattern.quote(name) + "(?![\\w.])")
                    .matcher(response)
                    .find();
            if (named) {
                names.remove(name);
                if (predictor(Tables.select(rows, names)).isEmpty()) {
                    names.add(name);
                }
            }
        }
        return Tables.select(rows, names);
    }

    private Optional<Predictive.Predictor> predictor(Table rows) {
        try {
            return Optional.of(model.predictor(rows, note -> {}));
        } catch (InputException refused) {
            return Optional.empty();
        }
    }

    /** The columns that can be changed. */
    Table table() {
        return table;
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    /** A column's values in the fitted rows, the baseline first, or empty if it has more than so many. */
    Optional<List<String>> levels(String name, int most) {
        Column column = run.columns().orElse(table).column(name);
        if (column.isNumeric()
                && Arrays.stream(column.numbers())
                                .filter(Double::isFinite)
                                .distinct()
                                .limit(most + 1L)
                                .count()
                        > most) {
            return Optional.empty();
        }
        List<String> levels = new ArrayList<>(column.verbatimFactor().levels());
        if (levels.size() > most) {
            return Optional.empty();
        }
        // A level that occurs only in rows which the fit dropped is unknown to the model.
        levels.removeIf(
                level -> predictor(Edits.withConstant(table, name, level)).isEmpty());
        for (String reference : run.record().options().getOrDefault(FitOptions.REFERENCE.name(), List.of())) {
            String[] parts = reference.split("=", 2);
            if (parts[0].strip().equals(name) && levels.remove(parts[1].strip())) {
                levels.add(0, parts[1].strip());
            }
        }
        return Optional.of(levels);
    }

    /** With every row given these values. */
    Averages at(Map<String, String> values) {
        Table changed = table;
        for (Map.Entry<String, String> each : values.entrySet()) {
            changed = Edits.withConstant(changed, each.getKey(), each.getValue());
        }
        Predictive.Predictor predictor = model.predictor(changed, notes::add);
        if (predictor.size() != cases) {
            throw new InputException("The model cannot predict every row at " + values + ".");
        }
        return average(predictor, weights, draws);
    }

    /** The average derivative by a column; empty unless the prediction changes smoothly with it. */
    Optional<Averages> slope(String name) {
        DrawRows few = DrawRows.of(run.draws(), TRIAL_DRAWS);
        Optional<Averages> fine = slope(name, STEP, few);
        Optional<Averages> coarse = slope(name, 2 * STEP, few);
        boolean smooth = fine.isPresent()
                && coarse.isPresent()
                && fine.get().minus(coarse.get()).norm()
                        < SLOPES_AGREE * fine.get().norm();
        return smooth ? slope(name, STEP, draws) : Optional.empty();
    }

    /** A central difference. A positive column stays so, in case the formula takes its logarithm. */
    private Optional<Averages> slope(String name, double step, DrawRows over) {
        double[] values = table.column(name).numbers();
        double[] fitted = Arrays.stream(run.columns().orElse(table).column(name).numbers())
                .filter(Double::isFinite)
                .toArray();
        double spread = Moments.sd(fitted);
        if (!(spread > 0)) {
            return Optional.empty();
        }
        boolean positive = Arrays.stream(values).noneMatch(value -> value <= 0);
        double[] steps = Arrays.stream(values)
                .map(value -> step * (positive ? Math.min(spread, value) : spread))
                .toArray();
        double[] above = Matrices.plus(values, 1, steps);
        double[] below = Matrices.plus(values, -1, steps);
        double[] scaled = new double[values.length];
        Arrays.setAll(
                scaled,
                row -> weights[row] == 0 || Double.isNaN(values[row]) ? 0 : weights[row] / (above[row] - below[row]));
        Optional<Predictive.Predictor> upper =
                predictor(Edits.withNumbers(table, name, above)).filter(each -> each.size() == cases);
        Optional<Predictive.Predictor> lower =
                predictor(Edits.withNumbers(table, name, below)).filter(each -> each.size() == cases);
        return upper.isPresent() && lower.isPresent()
                ? Optional.of(average(upper.get(), scaled, over).minus(average(lower.get(), scaled, over)))
                : Optional.empty();
    }

    private Averages average(Predictive.Predictor predictor, double[] rowWeights, DrawRows over) {
        return Averages.of(predictor, rowWeights, over, run.random().nextLong(), workers);
    }
}
