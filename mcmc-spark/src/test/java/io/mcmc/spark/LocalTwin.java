package io.mcmc.spark;

import io.mcmc.api.Draws;
import io.mcmc.core.GroupedRun;
import io.mcmc.core.Groups;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.store.GroupOutcome;
import io.mcmc.diagnostics.QuantitySummary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Holds Spark's tables against a run that one machine made. The cluster check starts it as a program. */
public final class LocalTwin {
    private LocalTwin() {}

    /** Takes pairs of a Parquet folder and a run's folder. */
    public static void main(String[] folders) {
        SparkSession spark = SparkSession.builder().getOrCreate();
        for (int i = 0; i < folders.length; i += 2) {
            long draws = requireSame(spark, folders[i], Path.of(folders[i + 1]));
            System.out.println(folders[i] + ": every verdict, every figure and all " + draws + " draws are equal");
        }
        spark.stop();
    }

    static long requireSame(SparkSession spark, String parquet, Path local) {
        return requireSame(
                spark.read().parquet(parquet + "/summary"), spark.read().parquet(parquet + "/draws"), local);
    }

    /** Throws unless all is equal bit for bit, and returns the number of draws. */
    static long requireSame(Dataset<Row> summary, Dataset<Row> draws, Path local) {
        Map<List<Object>, List<Object>> expected = expected(local);
        for (Row row : summary.collectAsList()) {
            List<Object> cells = new ArrayList<>();
            QuantitySummary.KEYS.forEach(key -> cells.add(row.getAs(key)));
            cells.add(row.getAs("status"));
            take(expected, Arrays.asList(row.get(0), row.get(1)), cells);
        }
        long count = 0;
        for (Row row : draws.collectAsList()) {
            take(expected, List.of(row.get(0), row.get(1), row.get(2)), row.getList(3));
            count += row.getList(3).size();
        }
        if (!expected.isEmpty() || count == 0) {
            throw new AssertionError("Spark lacks " + expected.keySet());
        }
        return count;
    }

    private static void take(Map<List<Object>, List<Object>> expected, List<Object> key, List<Object> actual) {
        if (!actual.equals(expected.remove(key))) {
            throw new AssertionError("Spark differs in, or repeats, " + key);
        }
    }

    private static Map<List<Object>, List<Object>> expected(Path local) {
        Map<List<Object>, List<Object>> rows = new HashMap<>();
        Mcmc mcmc = Mcmc.create();
        if (io.mcmc.core.store.GroupFolder.isAt(local)) {
            GroupedRun groups = mcmc.openGroups(local);
            IntStream.range(0, groups.labels().size()).forEach(i -> add(rows, groups.outcome(i), () -> groups.run(i)));
        } else {
            Run run = mcmc.open(local);
            add(rows, Groups.outcome("", () -> run), () -> run);
        }
        return rows;
    }

    private static void add(Map<List<Object>, List<Object>> rows, GroupOutcome outcome, Supplier<Run> run) {
        if (outcome.quantities().isEmpty()) {
            List<Object> cells = new ArrayList<>(Collections.nCopies(QuantitySummary.KEYS.size(), null));
            cells.add(outcome.status().words());
            rows.put(Arrays.asList(outcome.label(), null), cells);
            return;
        }
        Draws draws = run.get().draws();
        for (int q = 0; q < outcome.quantities().size(); q++) {
            QuantitySummary quantity = outcome.quantities().get(q);
            List<Object> cells = boxed(quantity.figures());
            cells.replaceAll(figure -> figure.equals(Double.NaN) ? null : figure);
            cells.add(outcome.status().words());
            rows.put(List.of(outcome.label(), quantity.name()), cells);
            double[][] chains = draws.values(q);
            for (int chain = 0; chain < chains.length; chain++) {
                rows.put(List.of(outcome.label(), quantity.name(), chain + 1), boxed(chains[chain]));
            }
        }
    }

    private static List<Object> boxed(double[] values) {
        return new ArrayList<>(Arrays.stream(values).boxed().toList());
    }
}
