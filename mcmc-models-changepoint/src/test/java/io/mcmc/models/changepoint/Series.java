package io.mcmc.models.changepoint;

import io.mcmc.api.Table;
import io.mcmc.api.Workers;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.table.TableBuilder;
import io.mcmc.core.table.Tables;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.diagnostics.Summary;
import io.mcmc.math.random.RandomStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Simulated series, and fits of them. */
final class Series {
    private final int rows;
    private final RandomGenerator random;
    private final Map<String, double[]> columns = new LinkedHashMap<>();

    interface Cell {
        double at(int row, double x, RandomGenerator random);
    }

    /** With a standard normal column x. */
    Series(int rows, long seed) {
        this.rows = rows;
        random = RandomStream.of(seed, 0);
        columns.put(
                "x",
                IntStream.range(0, rows)
                        .mapToDouble(row -> random.nextGaussian())
                        .toArray());
    }

    /** With a response for each model, all of which change half way and miss the fourth row. */
    static Series ofEveryKind(int rows) {
        Series series = new Series(rows, 11)
                .with(
                        "y",
                        (row, x, random) ->
                                row == 3 ? Double.NaN : (2 * row < rows ? 0 : 1) + x / 2 + random.nextGaussian())
                .with("year", (row, x, random) -> 1990 + 2 * row);
        double[] y = series.column("y");
        return series.with("count", (row, x, random) -> Math.floor(Math.exp(0.6 * y[row] + 0.5)))
                .with("binary", (row, x, random) -> Math.max(0, Math.signum(y[row] - 0.5)))
                .with(
                        "grade",
                        (row, x, random) ->
                                row > 3 && row < 8 ? row - 3 : Math.max(1, Math.min(4, Math.ceil(y[row] + 2))));
    }

    Series with(String name, Cell cell) {
        columns.put(
                name,
                IntStream.range(0, rows)
                        .mapToDouble(row -> cell.at(row, column("x")[row], random))
                        .toArray());
        return this;
    }

    double[] column(String name) {
        return Objects.requireNonNull(columns.get(name));
    }

    Table table() {
        TableBuilder builder = Tables.builder();
        columns.forEach(builder::numbers);
        return builder.build();
    }

    Fit fit(String line) {
        return fit(table(), line);
    }

    /** From a line such as {@code "linear-change; y ~ x; m=2"}. */
    static Fit fit(Table table, String line) {
        String[] parts = line.split("; ", -1);
        Fit fit = Mcmc.create().fit(parts[0]).data(table).formula(parts[1]).seed(1);
        for (int i = 2; i < parts.length; i++) {
            String[] option = parts[i].split("=", 2);
            fit.option(option[0], option[1]);
        }
        return fit;
    }

    static QuantitySummary summary(Run run, String name) {
        return Summary.of(run.select(List.of(name), List.of()), Workers.SERIAL).get(name);
    }
}
