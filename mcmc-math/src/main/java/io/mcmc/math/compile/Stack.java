package io.mcmc.math.compile;

import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.Type;
import java.util.ArrayList;
import java.util.List;

/** Writes the statements that keep values from the forward sweep for the reverse one. */
final class Stack {
    private final Graph graph;
    private final Node values;
    private final Node top;

    /** The array has no size of its own, so it is never cleared: a {@link Workspace} enlarges it when it overflows. */
    Stack(Graph graph) {
        this.graph = graph;
        values = graph.array(graph.integer(0));
        top = graph.cell(graph.integer(0));
    }

    void push(List<Node> nodes) {
        if (nodes.isEmpty()) {
            return;
        }
        Node base = reserve(graph.integer(nodes.size()));
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            graph.store(
                    values,
                    plus(base, graph.integer(i)),
                    node.type() == Type.REAL ? node : graph.apply(Op.TO_REAL, node));
        }
    }

    /** What the last push took, in its order, with the types of some nodes. */
    List<Node> pop(List<Node> like) {
        List<Node> nodes = new ArrayList<>();
        if (like.isEmpty()) {
            return nodes;
        }
        Node base = release(graph.integer(like.size()));
        for (int i = 0; i < like.size(); i++) {
            Node value = graph.read(values, plus(base, graph.integer(i)));
            nodes.add(like.get(i).type() == Type.REAL ? value : graph.apply(Op.TO_INTEGER, value));
        }
        return nodes;
    }

    void pushArray(Node array, Node size) {
        Node base = reserve(size);
        graph.forEach(graph.integer(0), size, i -> graph.store(values, plus(base, i), graph.read(array, i)));
    }

    /** A new array with what the last push took. */
    Node popArray(Node size) {
        Node array = graph.array(size);
        Node base = release(size);
        graph.forEach(graph.integer(0), size, i -> graph.store(array, i, graph.read(values, plus(base, i))));
        return array;
    }

    private Node reserve(Node count) {
        Node base = graph.get(top);
        graph.effect(Op.RESERVE, List.of(values, plus(base, count)), null);
        graph.set(top, plus(base, count));
        return base;
    }

    private Node release(Node count) {
        Node base = graph.apply(Op.SUBTRACT, graph.get(top), count);
        graph.set(top, base);
        return base;
    }

    private Node plus(Node a, Node b) {
        return graph.apply(Op.ADD, a, b);
    }
}
