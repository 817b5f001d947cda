package io.mcmc.math.compile;

import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.Optimisation;
import io.mcmc.math.graph.RowMatrix;
import io.mcmc.math.graph.Type;
import io.mcmc.math.likelihood.RepeatedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes one weighted row of the rows that are equal in all that a loop reads. */
final class MergedRows extends Rewriter {
    /** A weighted row costs more than a plain one, whose logarithms can be taken from products. */
    private static final double MOST_KEPT = 0.6;

    private @Nullable Merged merged;

    /** @param kept the first of each set of equal rows */
    private record Merged(Rows rows, int[] kept, Node row, Node weight) {}

    MergedRows(Graph source, Set<Optimisation> optimisations) {
        super(source, optimisations);
    }

    @Override
    void copy(Node node) {
        if (merged != null) {
            copyWithin(node, merged);
            return;
        }
        Optional<Rows> rows = Rows.of(node);
        if (rows.isEmpty() || !merge(rows.get())) {
            super.copy(node);
        }
    }

    private boolean merge(Rows rows) {
        List<double[]> columns = new ArrayList<>();
        for (Node read : rows.reads()) {
            columns.addAll(Arrays.asList(rows.columns(read)));
        }
        double[] ones = new double[rows.count()];
        Arrays.fill(ones, 1);
        double[] weights = RepeatedRows.merge(columns.toArray(new double[0][]), ones);
        if (Arrays.equals(weights, ones)) {
            return false;
        }
        int[] kept = IntStream.range(0, weights.length)
                .filter(row -> weights[row] > 0)
                .toArray();
        if (kept.length > MOST_KEPT * rows.count()) {
            return false;
        }
        graph.forEach(graph.integer(0), graph.integer(kept.length), writtenBy(rows.loop()), row -> {
            merged = new Merged(rows, kept, row, graph.read(graph.data(Rows.gather(weights, kept)), row));
            copy(body(rows.loop()));
            merged = null;
        });
        return true;
    }

    private void copyWithin(Node node, Merged within) {
        if (node.op() == Op.TARGET) {
            graph.addToTarget(graph.apply(Op.MULTIPLY, within.weight(), copyOf(node.operand(1))));
        } else if (!within.rows().reads().contains(node)) {
            super.copy(node);
        } else if (node.type() == Type.INTEGER) {
            bind(node, graph.read(graph.data(within.rows().gatherIntegers(node, within.kept())), within.row()));
        } else {
            double[][] columns = within.rows().columns(node);
            Arrays.setAll(columns, j -> Rows.gather(columns[j], within.kept()));
            bind(
                    node,
                    node.op() == Op.READ
                            ? graph.read(graph.data(columns[0]), within.row())
                            : graph.rowProduct(new RowMatrix(columns), copyOf(node.operand(0)), within.row()));
        }
    }
}
