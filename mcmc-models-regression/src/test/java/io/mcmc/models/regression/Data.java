package io.mcmc.models.regression;

import io.mcmc.api.Table;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.table.TableBuilder;
import io.mcmc.core.table.Tables;
import io.mcmc.math.random.RandomStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Small simulated tables, and fits of them. */
final class Data {
    private final Map<String, double[]> columns = new LinkedHashMap<>();
    private final RandomGenerator random = RandomStream.of(7, 0);
    final int rows;

    /** A table with a standard normal column x. */
    Data(int rows) {
        this.rows = rows;
        with("x", (row, source) -> source.nextGaussian());
    }

    interface Maker {
        double make(int row, RandomGenerator random);
    }

    Data with(String name, Maker maker) {
        columns.put(
                name,
                IntStream.range(0, rows)
                        .mapToDouble(row -> maker.make(row, random))
                        .toArray());
        return this;
    }

    double at(String name, int row) {
        return columns.get(name)[row];
    }

    double sum(IntToDoubleFunction row) {
        double sum = 0;
        for (int i = 0; i < rows; i++) {
            sum += row.applyAsDouble(i);
        }
        return sum;
    }

    Table table() {
        TableBuilder builder = Tables.builder();
        columns.forEach(builder::numbers);
        return builder.build();
    }

    /** Takes options as {@code name=value}. */
    Fit fit(String model, String formula, String... options) {
        Fit fit = Mcmc.create().fit(model).data(table()).formula(formula).seed(1);
        for (String option : options) {
            String[] parts = option.split("=", 2);
            fit = fit.option(parts[0], parts[1]);
        }
        return fit;
    }

    /** A table with a response of each kind. */
    static Data ofEveryKind(int rows) {
        Data data = new Data(rows);
        return data.with("y", (row, random) -> 0.5 + data.at("x", row) + random.nextGaussian())
                .with("binary", (row, random) -> data.at("y", row) > 0 ? 1 : 0)
                .with("grade", (row, random) -> data.at("binary", row) + (data.at("y", row) > 1 ? 1 : 0))
                .with("count", (row, random) -> Math.floor(Math.exp(data.at("y", row))));
    }
}
