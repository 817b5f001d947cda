package io.mcmc.math.compile;

import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.Optimisation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Turns a small array whose every index is a constant into cells, which live in registers. */
final class SmallArrays extends Rewriter {
    private static final int MOST_ELEMENTS = 32;

    private final Set<Node> indexed = new HashSet<>();
    private final Map<Node, List<Node>> cells = new HashMap<>();

    SmallArrays(Graph source, Set<Optimisation> optimisations) {
        super(source, optimisations);
        for (Node node : source.root().all()) {
            for (Node operand : node.operands()) {
                if (operand.op() == Op.ARRAY && !isAtConstantIndex(node)) {
                    indexed.add(operand);
                }
            }
        }
    }

    private static boolean isAtConstantIndex(Node node) {
        Node index = node.operand(node.operands().size() - 1);
        return (node.op() == Op.LOAD || node.op() == Op.STORE || node.op() == Op.INCREASE)
                && index.isConstant()
                && node.operand(0).operand(0).isConstant()
                && index.value() >= 0
                && index.value() < node.operand(0).operand(0).value();
    }

    @Override
    void copy(Node node) {
        Node first = node.operand(0);
        if (node.op() == Op.ARRAY && !indexed.contains(node) && first.isConstant() && first.value() <= MOST_ELEMENTS) {
            List<Node> own = new ArrayList<>();
            for (int i = 0; i < first.value(); i++) {
                own.add(graph.cell(graph.real(0)));
            }
            cells.put(node, own);
        } else if (cells.containsKey(first)) {
            int last = node.operands().size() - 1;
            List<Node> operands = new ArrayList<>(
                    List.of(cells.get(first).get((int) node.operand(last).value())));
            operands.addAll(copiesOf(node.operands().subList(1, last)));
            copyWith(node, operands);
        } else {
            super.copy(node);
        }
    }

    @Override
    Set<Node> writtenBy(Node loop) {
        Set<Node> written = Objects.requireNonNull(super.writtenBy(loop));
        for (Node memory : Memory.writtenBy(loop)) {
            written.addAll(cells.getOrDefault(memory, List.of()));
        }
        return written;
    }
}
