package io.mcmc.diagnostics.predict;

import io.mcmc.api.Draws;
import io.mcmc.api.InputException;
import io.mcmc.api.Predictive;
import io.mcmc.api.Quantity;
import io.mcmc.api.Workers;
import io.mcmc.diagnostics.Summary;
import io.mcmc.diagnostics.draws.DrawRows;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.sample.Sorted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * Weighted sums of a model's expected responses over rows, draw by draw.
 *
 * @param byOutcome the draws of each label's sum; a model without labels has the one key {@code ""}
 */
public record Averages(Map<String, double[]> byOutcome) {
    private static final int BLOCK = 1024;
    private static final int DRAWS_PER_TASK = 50;

    /**
     * Adds up the cases, each for one trial. With one seed, any random effects are the same for every table.
     *
     * @param weights by the table's row
     */
    public static Averages of(
            Predictive.Predictor predictor, double[] weights, DrawRows draws, long seed, Workers workers) {
        Map<String, double[]> sums = new LinkedHashMap<>();
        int size = predictor.size();
        double[][] targets = new double[size][];
        Arrays.setAll(targets, i -> sums.computeIfAbsent(predictor.label(i), label -> new double[draws.size()]));
        double[] caseWeights = new double[size];
        Arrays.setAll(caseWeights, i -> weights[predictor.tableRow(i)] / Math.max(1, predictor.trials(i)));
        workers.forEach((draws.size() + DRAWS_PER_TASK - 1) / DRAWS_PER_TASK, task -> {
            int last = Math.min(draws.size(), (task + 1) * DRAWS_PER_TASK);
            for (int from = 0; from < size; from += BLOCK) {
                int to = Math.min(size, from + BLOCK);
                double[] means = new double[to - from];
                for (int draw = task * DRAWS_PER_TASK; draw < last; draw++) {
                    // A model may use more numbers for one table than for another, so no two calls share a stream.
                    RandomGenerator random = new SplittableRandom(seed + (long) draw * size + from);
                    predictor.expect(draws.row(draw), from, to, random, means);
                    for (int i = from; i < to; i++) {
                        targets[i][draw] += caseWeights[i] == 0 ? 0 : caseWeights[i] * means[i - from];
                    }
                }
            }
        });
        return new Averages(sums);
    }

    public Averages minus(Averages other) {
        Map<String, double[]> differences = new LinkedHashMap<>();
        byOutcome.forEach((label, values) ->
                differences.put(label, Matrices.plus(values, -1, Objects.requireNonNull(other.byOutcome.get(label)))));
        return new Averages(differences);
    }

    /** The length of all the values as one vector. */
    public double norm() {
        return Matrices.norm(
                byOutcome.values().stream().mapToDouble(Matrices::norm).toArray());
    }

    /** Whether a few draws carry the mean or sd of some outcome, so that only its quantiles can be trusted. */
    public boolean isHeavyTailed() {
        return byOutcome.values().stream()
                .map(values -> Draws.of(List.of(Quantity.real("average")), new double[][][] {{values}}))
                .anyMatch(draws ->
                        Summary.of(draws, Workers.SERIAL).quantities().get(0).isHeavyTailed());
    }

    public boolean isLabelled() {
        return !byOutcome.keySet().equals(Set.of(""));
    }

    /** The columns of {@link #rows}, after the given ones. */
    public List<String> columns(List<String> leading) {
        List<String> columns = new ArrayList<>(leading);
        if (isLabelled()) {
            columns.add("outcome");
        }
        columns.addAll(List.of("mean", "sd", "lower", "upper", "median"));
        return columns;
    }

    /** A row for each outcome, after the given cells: its mean, sd, central interval and median. */
    public List<List<Object>> rows(List<String> leading, double probability) {
        List<List<Object>> rows = new ArrayList<>();
        byOutcome.forEach((label, values) -> {
            if (Chains.countNonFinite(new double[][] {values}) > 0) {
                throw new InputException(
                        "The expected response is not finite for " + String.join(", ", leading)
                                + ". Stay nearer to the values that the model was fitted to, or with few groups use --groups fitted or typical.");
            }
            Sorted sorted = Sorted.of(values);
            List<Object> row = new ArrayList<>(leading);
            if (isLabelled()) {
                row.add(label);
            }
            row.addAll(List.of(
                    Moments.mean(values),
                    Moments.sd(values),
                    sorted.quantile((1 - probability) / 2),
                    sorted.quantile((1 + probability) / 2),
                    sorted.quantile(0.5)));
            rows.add(row);
        });
        return rows;
    }
}
