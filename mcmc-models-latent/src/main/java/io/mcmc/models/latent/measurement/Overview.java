package io.mcmc.models.latent.measurement;

import io.mcmc.api.Finding;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.math.regression.Settings;
import io.mcmc.math.sample.Intervals;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.sample.Sorted;
import io.mcmc.models.latent.input.Answers;
import io.mcmc.models.latent.input.Indicator;
import io.mcmc.models.latent.trait.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The few tables that stay readable however many subjects and items there are, and the findings about the fit. */
final class Overview {
    /** How many subjects or items are shown from each end of a ranking. */
    private static final int ENDS = 5;

    private static final int MOST_COLUMNS = 60;

    private final Estimates estimates;
    private final Layout layout;
    private final Answers answers;
    private final double[][] loadings;

    Overview(Estimates estimates) {
        this.estimates = estimates;
        layout = estimates.layout();
        answers = estimates.traits().answers();
        loadings = new double[layout.factors() + 1][];
        Arrays.setAll(
                loadings,
                lane -> lane == 0 ? new double[0] : estimates.means(layout.loading(lane, 0), layout.columns()));
    }

    Result result() {
        List<ResultTable> tables = new ArrayList<>();
        if (estimates.words() == Vocabulary.FACTOR && layout.columns() <= MOST_COLUMNS) {
            tables.add(loadingMatrix());
        } else {
            tables.add(ends(
                    "items",
                    estimates.words().column,
                    answers.columnNames(),
                    lane -> layout.loading(lane, 0),
                    lane -> loadings[lane]));
        }
        if (estimates.hasScores()) {
            tables.add(ends(
                    "subjects",
                    "subject",
                    answers.subjects(),
                    lane -> layout.score(lane, 0),
                    lane -> estimates.means(layout.score(lane, 0), layout.subjects())));
        }
        List<Finding> findings = new ArrayList<>();
        addPoorAnchors(findings);
        Result result = new Result(tables, findings);
        return estimates.words() == Vocabulary.FACTOR && layout.columns() > MOST_COLUMNS
                ? result.withFile(loadingMatrix())
                : result;
    }

    private ResultTable loadingMatrix() {
        boolean anyContinuous = estimates.traits().continuousColumns() > 0;
        List<String> header = new ArrayList<>(List.of("column", "observed"));
        for (int lane = 1; lane <= layout.factors(); lane++) {
            header.add(estimates.loadingName(lane));
        }
        if (anyContinuous) {
            Collections.addAll(header, "psi", "data mean", "data sd");
        }
        List<List<Object>> rows = new ArrayList<>();
        for (int j = 0; j < layout.columns(); j++) {
            Indicator column = answers.columns().get(j);
            List<Object> row = new ArrayList<>(List.of(column.name(), column.size()));
            for (int lane = 1; lane <= layout.factors(); lane++) {
                row.add(loadings[lane][j]);
            }
            if (column.isContinuous()) {
                Collections.addAll(
                        row, estimates.mean(layout.end() + estimates.traits().slots()[j]), column.mean(), column.sd());
            } else if (anyContinuous) {
                Collections.addAll(row, Double.NaN, Double.NaN, Double.NaN);
            }
            rows.add(row);
        }
        return new ResultTable("loadings", "Posterior means by column", header, rows);
    }

    /** The lowest and highest of each lane, by posterior mean. */
    private ResultTable ends(
            String name, String what, List<String> labels, IntUnaryOperator firstPlace, IntFunction<double[]> means) {
        List<List<Object>> rows = new ArrayList<>();
        int count = labels.size();
        for (int lane = 1; lane <= layout.factors(); lane++) {
            Sorted ranked = Sorted.of(means.apply(lane));
            int first = firstPlace.applyAsInt(lane);
            int[] ranks = IntStream.range(0, count)
                    .filter(rank -> rank < ENDS || rank >= count - ENDS)
                    .toArray();
            int[] places = Arrays.stream(ranks)
                    .map(rank -> first + ranked.positions()[rank])
                    .toArray();
            Intervals intervals = estimates.intervals(places);
            for (int i = 0; i < ranks.length; i++) {
                rows.add(List.of(
                        estimates.output(places[i]).quantity().name(),
                        ranks[i] + 1,
                        ranked.values()[ranks[i]],
                        intervals.lower()[i],
                        intervals.upper()[i]));
            }
        }
        String title = count <= 2 * ENDS
                ? "The " + what + "s in order"
                : "The lowest and highest of " + count + " " + what + "s";
        return new ResultTable(name, title, List.of("quantity", "rank", "mean", "2.5%", "97.5%"), rows);
    }

    private void addPoorAnchors(List<Finding> findings) {
        List<String> poor = new ArrayList<>();
        for (int place : estimates.traits().prior().walls()) {
            if (estimates.isReported(place) && layout.laneOf(place) > 0) {
                double[] values = estimates.values(place);
                if (Math.abs(Moments.mean(values)) < 2 * Math.sqrt(Moments.variance(values))) {
                    poor.add(estimates.output(place).quantity().name());
                }
            }
        }
        if (!poor.isEmpty()) {
            findings.add(new Finding(
                    Finding.Severity.WARNING,
                    "Poor anchors, with a posterior mean within 2 sd of 0: " + Settings.list(poor)
                            + ". Constrain elements that are clearly away from 0, or give no constraints."));
        }
    }
}
