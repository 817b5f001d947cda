package io.mcmc.models.popdyn.surplus;

import io.mcmc.api.ResultTable;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Intervals;
import io.mcmc.models.popdyn.common.Sample;
import io.mcmc.models.popdyn.common.Years;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How one index is fitted, in the years that it has a value.
 *
 * @param residuals each log value less the posterior median of log(q B)
 */
record IndexFit(Fishery.Index index, int[] years, double[] residuals) {

    static List<IndexFit> of(Fishery fishery, Sample sample) {
        return fishery.indices().stream()
                .map(index -> {
                    int[] times = index.times();
                    double[] medians = expected(fishery, index, times, sample).median();
                    return new IndexFit(
                            index,
                            Arrays.stream(times)
                                    .map(t -> fishery.firstYear() + t)
                                    .toArray(),
                            IntStream.range(0, times.length)
                                    .mapToDouble(i -> Math.log(index.values()[times[i]] / medians[i]))
                                    .toArray());
                })
                .toList();
    }

    /** The intervals of q B at some times. */
    static Intervals expected(Fishery fishery, Fishery.Index index, int[] times, Sample sample) {
        double[] catchabilities = sample.thinned(index.catchability());
        return sample.intervals(times.length, i -> {
            double[] values = sample.thinned(Years.label("B", fishery.firstYear() + times[i]));
            Arrays.setAll(values, draw -> values[draw] * catchabilities[draw]);
            return values;
        });
    }

    double rootMeanSquare() {
        return Matrices.norm(residuals) / Math.sqrt(residuals.length);
    }

    Optional<RunsTest> runsTest() {
        return residuals.length < RunsTest.FEWEST_VALUES ? Optional.empty() : Optional.of(RunsTest.of(residuals));
    }

    String verdict() {
        return runsTest().map(test -> test.fails() ? "fails" : "passes").orElse("too few values");
    }

    static ResultTable table(List<IndexFit> fits) {
        List<List<Object>> rows = new ArrayList<>();
        for (IndexFit fit : fits) {
            RunsTest signs = RunsTest.of(fit.residuals);
            rows.add(List.of(
                    fit.index.name(),
                    fit.residuals.length,
                    fit.rootMeanSquare(),
                    signs.positive(),
                    signs.negative(),
                    signs.runs(),
                    fit.runsTest().map(RunsTest::probability).orElse(Double.NaN),
                    fit.verdict()));
        }
        return new ResultTable(
                "residuals",
                "Residuals of the log indices, and the runs test",
                List.of("index", "values", "rms", "positive", "negative", "runs", "p", "runs_test"),
                rows);
    }

    static ResultTable byYear(List<IndexFit> fits) {
        List<List<Object>> rows = new ArrayList<>();
        for (IndexFit fit : fits) {
            for (int i = 0; i < fit.years.length; i++) {
                rows.add(List.of(fit.index.name(), fit.years[i], fit.residuals[i]));
            }
        }
        return new ResultTable(
                "residuals_by_year", "Residuals of the log indices", List.of("index", "year", "residual"), rows);
    }
}
