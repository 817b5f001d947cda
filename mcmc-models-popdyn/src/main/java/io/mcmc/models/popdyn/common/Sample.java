package io.mcmc.models.popdyn.common;

import io.mcmc.api.Draws;
import io.mcmc.api.Quantity;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Workers;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Intervals;
import io.mcmc.math.sample.Moments;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** A run's draws by name, with the chains pooled. */
public final class Sample {
    /** The probability within every band and interval. */
    public static final double CREDIBLE = 0.95;

    private static final int MOST_THINNED = 10_000;

    private final Draws draws;
    private final Workers workers;
    private final Map<String, Integer> positions = new HashMap<>();

    public Sample(Draws draws, Workers workers) {
        this.draws = draws;
        this.workers = workers;
        for (Quantity quantity : draws.quantities()) {
            positions.put(quantity.name(), positions.size());
        }
    }

    public double[] all(String name) {
        return Chains.pooled(draws.values(Objects.requireNonNull(positions.get(name), name)));
    }

    /** Evenly spaced draws, enough for a figure, and the same ones for every name. */
    public double[] thinned(String name) {
        return Chains.spaced(all(name), MOST_THINNED);
    }

    public double mean(String name) {
        return Moments.mean(all(name));
    }

    public Intervals intervals(int count, IntFunction<double[]> values) {
        return Intervals.of(count, values, CREDIBLE, workers);
    }

    /** The intervals of a quantity's elements for consecutive years. */
    public Intervals yearly(String name, int firstYear, int count) {
        return intervals(count, t -> all(Years.label(name, firstYear + t)));
    }

    /** A table of the medians and intervals of some quantities. */
    public ResultTable table(String name, String title, List<String> quantities) {
        Intervals intervals = intervals(quantities.size(), i -> all(quantities.get(i)));
        List<List<Object>> rows = IntStream.range(0, quantities.size())
                .mapToObj(i -> List.<Object>of(
                        quantities.get(i),
                        intervals.median()[i],
                        intervals.lower()[i],
                        intervals.upper()[i]))
                .toList();
        return new ResultTable(name, title, List.of("quantity", "median", "q2.5", "q97.5"), rows);
    }

    /** A sample of other quantities. The simulator is given each draw's array to fill, and its number. */
    public Sample simulated(List<Quantity> quantities, int count, ObjIntConsumer<double[]> simulator) {
        double[][][] values = new double[quantities.size()][1][count];
        double[] row = new double[values.length];
        for (int i = 0; i < count; i++) {
            simulator.accept(row, i);
            for (int q = 0; q < row.length; q++) {
                values[q][0][i] = row[q];
            }
        }
        return new Sample(Draws.of(quantities, values), workers);
    }
}
