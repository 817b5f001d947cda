package io.mcmc.spark;

import io.mcmc.core.Groups;
import io.mcmc.core.Run;
import io.mcmc.core.store.GroupOutcome;
import io.mcmc.diagnostics.QuantitySummary;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One quantity of one fit, with that fit's verdict. A fit that failed has a single one, with no name or figures. */
final class Estimate implements Serializable {
    private static final long serialVersionUID = 1;

    static final String GROUP = "group";
    static final StructType SUMMARY = summarySchema();
    static final StructType DRAWS = keys().add("chain", DataTypes.IntegerType)
            .add("draws", DataTypes.createArrayType(DataTypes.DoubleType, false));

    final String group;
    final GroupOutcome.Status status;
    final String message;
    final String notes;
    /** Whether this is the one that speaks for its fit, where fits are counted or listed. */
    final boolean first;

    private final @Nullable String quantity;
    private final double[] figures;
    private final double[][] chains;

    private Estimate(GroupOutcome outcome, int index, double[][] chains) {
        group = outcome.label();
        status = outcome.status();
        message = outcome.message();
        notes = String.join(" ", outcome.notes());
        first = index == 0;
        boolean failed = outcome.quantities().isEmpty();
        quantity = failed ? null : outcome.quantities().get(index).name();
        figures = failed ? new double[0] : outcome.quantities().get(index).figures();
        this.chains = chains;
    }

    /** Runs a fit, and has the core judge it. */
    static List<Estimate> of(String group, Supplier<Run> sampling, boolean withDraws) {
        Run[] run = new Run[1];
        GroupOutcome outcome = Groups.outcome(group, () -> {
            run[0] = sampling.get();
            return run[0];
        });
        int count = outcome.quantities().size();
        return IntStream.range(0, Math.max(1, count))
                .mapToObj(q -> new Estimate(
                        outcome, q, withDraws && count > 0 ? run[0].draws().values(q) : new double[0][]))
                .toList();
    }

    private static StructType keys() {
        return new StructType().add(GROUP, DataTypes.StringType).add("quantity", DataTypes.StringType);
    }

    private static StructType summarySchema() {
        StructType schema = keys();
        for (String key : QuantitySummary.KEYS) {
            schema = schema.add(key, DataTypes.DoubleType);
        }
        return schema.add("status", DataTypes.StringType)
                .add("message", DataTypes.StringType)
                .add("seed", DataTypes.LongType)
                .add("notes", DataTypes.StringType);
    }

    Row summaryRow(long seed) {
        List<@Nullable Object> cells = new ArrayList<>(Arrays.asList(group, quantity));
        for (int i = 0; i < QuantitySummary.KEYS.size(); i++) {
            cells.add(i < figures.length && !Double.isNaN(figures[i]) ? figures[i] : null);
        }
        cells.addAll(List.of(status.words(), message, seed, notes));
        return RowFactory.create(cells.toArray());
    }

    Iterator<Row> drawRows() {
        return IntStream.range(0, chains.length)
                .mapToObj(chain -> RowFactory.create(group, quantity, chain + 1, chains[chain]))
                .iterator();
    }
}
