package io.mcmc.core;

import io.mcmc.api.Estimand;
import io.mcmc.api.Finding;
import io.mcmc.api.InputException;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.diagnostics.predict.Averages;
import io.mcmc.diagnostics.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A model's predictions on the scale of the response, averaged over rows: for a binary or categorical response,
 * probabilities. They go through the formula, so a column's powers and interactions count towards its one effect.
 */
public final class Effects {
    private static final int MOST_LEVELS = 12;
    private static final int MOST_SETTINGS = 1000;

    private final Function<Collection<String>, Scenarios> scenariosFor;
    private final double probability;

    /** Takes a way to the scenarios, given the columns that the user asks about. */
    Effects(Function<Collection<String>, Scenarios> scenariosFor, double probability) {
        this.scenariosFor = scenariosFor;
        this.probability = probability;
    }

    /** Averages with the words that say what they are of. */
    private record Line(List<String> labels, Averages averages) {}

    /**
     * The table {@code effects}: the average slope by each numeric column, and each level's average difference from its
     * baseline. The table {@code predicted} has the average prediction at each level.
     *
     * @param columns none stands for all that the model reads
     */
    public Result marginal(List<String> columns) {
        Scenarios scenarios = scenariosFor.apply(columns);
        RunFormula formula = scenarios.model().formula();
        columns.forEach(name -> requirePredictor(scenarios, name));
        List<Line> effects = new ArrayList<>();
        List<Line> predicted = new ArrayList<>();
        List<String> passedOver = new ArrayList<>();
        List<String> atEdge = new ArrayList<>();
        List<String> all = scenarios.columns().stream()
                .filter(name -> !isIdleGroup(scenarios, name))
                .toList();
        for (String name : columns.isEmpty() ? all : List.copyOf(new LinkedHashSet<>(columns))) {
            boolean numeric = scenarios.table().column(name).isNumeric() && !formula.isOnlyGroup(name);
            boolean dated =
                    !formula.isLabel(name) && scenarios.table().column(name).isDate();
            List<String> levels = scenarios
                    .levels(name, numeric || columns.isEmpty() ? MOST_LEVELS : MOST_SETTINGS)
                    .orElse(List.of());
            Optional<Averages> slope = dated || (numeric && !levels.equals(List.of("0", "1")))
                    ? scenarios.slopes(name).derivative()
                    : Optional.empty();
            Optional<Averages> secant = numeric && slope.isEmpty() && levels.size() < 2
                    ? scenarios.slopes(name).secantFromEdge()
                    : Optional.empty();
            if (slope.isPresent()) {
                effects.add(new Line(List.of(name, dated ? "per day" : "per unit"), slope.get()));
            } else if (secant.isPresent()) {
                effects.add(new Line(List.of(name, "per unit, over one sd"), secant.get()));
                atEdge.add(name);
            } else if (levels.size() < 2) {
                passedOver.add(name);
            } else {
                List<Averages> each = levels.stream()
                        .map(level -> scenarios.at(Map.of(name, level)))
                        .toList();
                for (int i = 0; i < levels.size(); i++) {
                    predicted.add(new Line(List.of(name, levels.get(i)), each.get(i)));
                    if (i > 0) {
                        effects.add(new Line(
                                List.of(name, levels.get(i) + " vs " + levels.get(0)),
                                each.get(i).minus(each.get(0))));
                    }
                }
            }
        }
        List<Finding> findings = findings(
                scenarios, Stream.concat(effects.stream(), predicted.stream()).toList());
        findings.addAll(Words.finding(
                Finding.Severity.NOTE,
                "The slope is infinite in some row, as a root's is at 0, so the change is taken over one sd of ",
                atEdge,
                "."));
        findings.addAll(Words.finding(
                Finding.Severity.NOTE,
                "No effect is given for ",
                passedOver,
                ": each has neither a smooth slope nor 2 to " + MOST_LEVELS + " levels. Choose values with --at."));
        if (effects.isEmpty()) {
            throw new InputException(
                    passedOver.isEmpty()
                            ? "The model has no predictor, so there is no effect to give."
                            : findings.get(findings.size() - 1).message());
        }
        List<ResultTable> tables = new ArrayList<>(List.of(
                table(scenarios, "effects", "Average marginal effects", List.of("variable", "change"), effects)));
        if (!predicted.isEmpty()) {
            tables.add(table(scenarios, "predicted", "Average predictions", List.of("variable", "level"), predicted));
        }
        return new Result(tables, findings);
    }

    /** The table {@code predicted}: the average prediction with all rows set to each combination of some values. */
    public Result at(Map<String, List<String>> values) {
        Scenarios scenarios = scenariosFor.apply(values.keySet());
        List<Map<String, String>> settings = List.of(Map.of());
        for (Map.Entry<String, List<String>> column : values.entrySet()) {
            requirePredictor(scenarios, column.getKey());
            if (column.getValue().isEmpty()
                    || (long) settings.size() * column.getValue().size() > MOST_SETTINGS) {
                throw new InputException("--at needs from 1 to " + MOST_SETTINGS + " combinations of values.");
            }
            List<Map<String, String>> longer = new ArrayList<>();
            for (Map<String, String> setting : settings) {
                for (String value : column.getValue()) {
                    Map<String, String> next = new LinkedHashMap<>(setting);
                    next.put(column.getKey(), value);
                    longer.add(next);
                }
            }
            settings = longer;
        }
        List<Line> lines = settings.stream()
                .map(setting -> new Line(List.copyOf(setting.values()), average(scenarios, setting)))
                .toList();
        return new Result(
                List.of(table(scenarios, "predicted", "Average predictions", List.copyOf(values.keySet()), lines)),
                findings(scenarios, lines));
    }

    private static Averages average(Scenarios scenarios, Map<String, String> setting) {
        try {
            return scenarios.at(setting);
        } catch (InputException refused) {
            throw new InputException("--at " + setting + ": " + refused.getMessage(), refused);
        }
    }

    /** Whether a column only names groups, whose own effects are not in use. */
    private static boolean isIdleGroup(Scenarios scenarios, String name) {
        Predicting model = scenarios.model();
        return model.model().hasGroups()
                && model.formula().isOnlyGroup(name)
                && model.estimand().groups() != Estimand.Groups.FITTED;
    }

    private static void requirePredictor(Scenarios scenarios, String name) {
        if (!scenarios.columns().contains(name)) {
            throw InputException.unknown("The model has no predictor '" + name + "'", name, scenarios.columns());
        }
        if (isIdleGroup(scenarios, name)) {
            throw new InputException(
                    "'" + name + "' only names groups, and its levels differ only under --groups fitted.");
        }
    }

    private static List<Finding> findings(Scenarios scenarios, List<Line> lines) {
        List<Finding> findings = new ArrayList<>();
        scenarios.notes().forEach(note -> findings.add(new Finding(Finding.Severity.NOTE, note)));
        findings.addAll(Words.finding(
                Finding.Severity.WARNING,
                "A tail is too heavy for the mean and sd, so use the median and the interval, for ",
                lines.stream()
                        .filter(line -> line.averages().isHeavyTailed())
                        .map(line -> String.join(" ", line.labels()))
                        .toList(),
                "."));
        return findings;
    }

    private ResultTable table(Scenarios scenarios, String name, String title, List<String> labels, List<Line> lines) {
        return scenarios
                .model()
                .labelled(new ResultTable(
                        name,
                        title + ", with " + Words.percent(probability) + " intervals",
                        lines.get(0).averages().columns(labels),
                        lines.stream()
                                .flatMap(line -> line.averages().rows(line.labels(), probability).stream())
                                .toList()));
    }
}
