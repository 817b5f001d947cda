package io.mcmc.math.compile;

import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Where the reverse pass gathers each adjoint: in a plain sum, or in memory if it must outlast a loop or a branch. */
final class Adjoints {
    private final Graph graph;
    private final Activity activity;
    private final BitSet usedDeeper = new BitSet();
    private final Map<Node, Node> memory = new HashMap<>();
    private final Map<Node, Node> sums = new HashMap<>();

    Adjoints(Graph source, Graph graph, Activity activity) {
        this.graph = graph;
        this.activity = activity;
        memory.put(source.input(), graph.output());
        for (Node node : source.root().all()) {
            for (Node operand : node.operands()) {
                if (operand.block() != node.block()) {
                    usedDeeper.set(operand.id());
                }
            }
        }
    }

    /**
     * Declares the memory for a node's adjoint, if it needs any.
     *
     * @param size of an array
     */
    void declare(Node node, Node size) {
        if (!activity.isActive(node)) {
            return;
        }
        if (node.op() == Op.ARRAY) {
            memory.put(node, graph.array(size));
        } else if (node.op() == Op.CELL || usedDeeper.get(node.id())) {
            memory.put(node, graph.cell(graph.real(0)));
        }
    }

    /** The adjoint of a cell, an array or the input. */
    Node memory(Node node) {
        return Objects.requireNonNull(memory.get(node));
    }

    void add(Node value, Node term) {
        if (!activity.isActive(value)) {
            return;
        }
        if (memory.containsKey(value)) {
            graph.increase(memory.get(value), term);
        } else {
            sums.put(value, graph.apply(Op.ADD, sums.getOrDefault(value, graph.real(0)), term));
        }
    }

    /** A value's whole adjoint, once every use of it has been reversed. */
    Node take(Node value) {
        return memory.containsKey(value)
                ? graph.get(memory.get(value))
                : Objects.requireNonNullElse(sums.remove(value), graph.real(0));
    }
}
