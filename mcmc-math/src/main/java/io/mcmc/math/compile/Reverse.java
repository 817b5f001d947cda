package io.mcmc.math.compile;

import io.mcmc.math.graph.Block;
import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.Optimisation;
import io.mcmc.math.graph.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reverse-mode differentiation, from a graph to one whose output is its gradient.
 *
 * <p>The root is <em>fused</em>: its reverse sweep follows its forward one in the same block, with every value at hand.
 * So is each turn of a loop that only adds to the log density, since the adjoint of that is 1 from the start. Any other
 * block is <em>taped</em>: it pushes its residuals, the slopes and indices that its reverse sweep cannot work out again.
 */
final class Reverse extends Rewriter {
    /** A longer chain of cheap operations costs more than a push and a pop. */
    private static final int MOST_STEPS = 5;

    private final Activity activity;
    private final Map<Node, List<Node>> slopes;
    private final Map<Block, Set<Node>> residuals;
    private final boolean mayFuse;
    private final Stack stack;
    private final Adjoints adjoints;
    private final Set<Block> fused = new HashSet<>();

    /** Loops and branches whose reverse sweep is done, and calls whose arrays stay as they are until theirs. */
    private final Set<Node> settled = new HashSet<>();

    /** The values of taped blocks, as their reverse sweep has them. */
    private final Map<Node, Node> recovered = new HashMap<>();

    private Reverse(Graph source, Map<Node, List<Node>> slopes, Map<Block, Set<Node>> residuals, boolean mayFuse) {
        super(source, Set.of());
        this.slopes = slopes;
        this.residuals = residuals;
        this.mayFuse = mayFuse;
        activity = new Activity(source);
        stack = new Stack(graph);
        adjoints = new Adjoints(source, graph, activity);
    }

    static Graph of(Graph source, Set<Optimisation> optimisations) {
        // With nothing moved, each slope lies in the block of its operation.
        Linearisation linearisation = new Linearisation(source, Set.of());
        Graph linear = linearisation.rewrite();
        Map<Block, Set<Node>> residuals = new HashMap<>();
        boolean mayFuse = optimisations.contains(Optimisation.FUSION);
        Graph first = new Reverse(linear, linearisation.slopes(), residuals, mayFuse).rewrite();
        // Residuals come to light in the reverse sweep, but are pushed in the forward one: a second run has them all.
        return residuals.isEmpty() ? first : new Reverse(linear, linearisation.slopes(), residuals, mayFuse).rewrite();
    }

    @Override
    Graph rewrite() {
        Node zero = graph.integer(0);
        graph.forEach(zero, graph.integer(graph.dimension()), i -> graph.store(graph.output(), i, graph.real(0)));
        fuse(source.root());
        return graph;
    }

    private void fuse(Block block) {
        fused.add(block);
        List<Node> statements = block.statements();
        Set<Node> writtenLater = new HashSet<>();
        for (int i = statements.size() - 1; i >= 0; i--) {
            Node statement = statements.get(i);
            if (statement.written() > 0 || !statement.blocks().isEmpty()) {
                Set<Node> written = Memory.writtenBy(statement);
                if (canSettle(statement, written, writtenLater)) {
                    settled.add(statement);
                }
                writtenLater.addAll(written);
            }
        }
        for (Node statement : statements) {
            if (statement != source.target()) {
                copy(statement);
                adjoints.declare(
                        statement, statement.op() == Op.ARRAY ? copyOf(statement.operand(0)) : graph.integer(0));
            }
        }
        reverse(block);
    }

    private boolean canSettle(Node statement, Set<Node> written, Set<Node> writtenLater) {
        boolean isCall = statement.op() == Op.CALL;
        if (!isCall && (statement.blocks().isEmpty() || !mayFuse)) {
            return false;
        }
        for (Node memory : written) {
            if (isCall ? writtenLater.contains(memory) : activity.isActive(memory)) {
                return false;
            }
        }
        // An adjoint that is added early would be taken for that of a later value.
        for (Node memory : Memory.readBy(statement)) {
            if (writtenLater.contains(memory) && (isCall || activity.isActive(memory))) {
                return false;
            }
        }
        return true;
    }

    /** The forward sweep of one statement. */
    @Override
    void copy(Node node) {
        if (!activity.isInvolved(node)) {
            super.copy(node);
            return;
        }
        Node first = copyOf(node.operand(0));
        switch (node.op()) {
            case FOR ->
                graph.forEach(first, copyOf(node.operand(1)), index -> {
                    bind(index(node), index);
                    forward(node, body(node));
                });
            case IF ->
                graph.ifElse(
                        first,
                        () -> forward(node, body(node)),
                        () -> forward(node, node.blocks().get(1)));
            case WHILE -> forwardWhile(node, first);
            default -> super.copy(node);
        }
        if (node.op() == Op.CALL && !settled.contains(node)) {
            for (Node array : node.operands()) {
                if (array.op() == Op.ARRAY) {
                    stack.pushArray(copyOf(array), copyOf(array.operand(0)));
                }
            }
        }
    }

    private void forwardWhile(Node loop, Node condition) {
        Node turns = graph.cell(graph.integer(0));
        graph.repeatWhile(condition, () -> {
            forward(loop, body(loop));
            graph.increase(turns, graph.integer(1));
        });
        if (!settled.contains(loop)) {
            stack.push(List.of(graph.get(turns)));
        }
    }

    private void forward(Node owner, Block block) {
        if (settled.contains(owner)) {
            fuse(block);
        } else {
            copy(block);
            stack.push(copiesOf(List.copyOf(residuals.getOrDefault(block, Set.of()))));
        }
    }

    private void reverseTaped(Block block) {
        List<Node> kept = List.copyOf(residuals.getOrDefault(block, Set.of()));
        List<Node> popped = stack.pop(kept);
        for (int i = 0; i < kept.size(); i++) {
            recovered.put(kept.get(i), popped.get(i));
        }
        for (Node statement : block.statements()) {
            boolean sized = statement.op() == Op.ARRAY && activity.isActive(statement);
            adjoints.declare(statement, sized ? primal(statement.operand(0)) : graph.integer(0));
        }
        reverse(block);
    }

    /** A value of the forward sweep, in the reverse one. */
    private Node primal(Node node) {
        if (fused.contains(node.block())) {
            return copyOf(node);
        }
        Node known = recovered.get(node);
        if (known != null && known.block().contains(graph.current())) {
            return known;
        }
        if (!isRecomputed(node, 0)) {
            residuals
                    .computeIfAbsent(node.block(), block -> new LinkedHashSet<>())
                    .add(node);
            // A stand-in, for the run that only finds the residuals.
            return stack.pop(List.of(node)).get(0);
        }
        List<Node> operands = new ArrayList<>();
        for (Node operand : node.operands()) {
            operands.add(primal(operand));
        }
        Node value = graph.pure(node.op(), node.type(), operands, node.payload());
        recovered.put(node, value);
        return value;
    }

    /** Whether a value follows in a few cheap steps from indices and from what is at hand. */
    private boolean isRecomputed(Node node, int steps) {
        if (node.op().isLeaf() || fused.contains(node.block())) {
            return true;
        }
        boolean all = node.op().isCheap() && steps < MOST_STEPS;
        for (Node operand : node.operands()) {
            all = all && isRecomputed(operand, steps + 1);
        }
        return all;
    }

    private void reverse(Block block) {
        List<Node> statements = block.statements();
        for (int i = statements.size() - 1; i >= 0; i--) {
            Node node = statements.get(i);
            if (!node.blocks().isEmpty()) {
                if (!settled.contains(node) && activity.isInvolved(node)) {
                    reverseControl(node);
                }
            } else if (activity.isInvolved(node)) {
                reverse(node);
            }
        }
    }

    private void reverseControl(Node node) {
        if (node.op() == Op.IF) {
            graph.ifElse(
                    primal(node.operand(0)),
                    () -> reverseTaped(body(node)),
                    () -> reverseTaped(node.blocks().get(1)));
        } else if (node.op() == Op.WHILE) {
            Node zero = graph.integer(0);
            graph.forEach(zero, stack.pop(List.of(zero)).get(0), turn -> reverseTaped(body(node)));
        } else {
            Node from = primal(node.operand(0));
            Node to = primal(node.operand(1));
            Node mirror = graph.apply(Op.SUBTRACT, graph.apply(Op.ADD, from, to), graph.integer(1));
            graph.forEach(from, to, turn -> {
                recovered.put(index(node), graph.apply(Op.SUBTRACT, mirror, turn));
                reverseTaped(body(node));
            });
        }
    }

    private void reverse(Node node) {
        Node first = node.operand(0);
        switch (node.op()) {
            case TARGET -> adjoints.add(node.operand(1), graph.real(1));
            case ARRAY -> {}
            case CELL -> adjoints.add(first, graph.get(adjoints.memory(node)));
            case STORE, INCREASE -> reverseWrite(node, adjoints.memory(first));
            case CALL -> reverseCall(node);
            default -> {
                Node adjoint = adjoints.take(node);
                if (!adjoint.is(0)) {
                    reverseValue(node, adjoint);
                }
            }
        }
    }

    private void reverseValue(Node node, Node adjoint) {
        Node first = node.operand(0);
        if (node.op() == Op.ROW_PRODUCT) {
            graph.effect(
                    Op.ROW_INCREASE, List.of(adjoints.memory(first), adjoint, primal(node.operand(1))), node.payload());
        } else if (first.op() == Op.CELL) {
            graph.increase(adjoints.memory(first), adjoint);
        } else if (first.type() == Type.REALS) {
            graph.increase(adjoints.memory(first), primal(node.operand(1)), adjoint);
        } else {
            List<Node> own = slopes.getOrDefault(node, List.of());
            for (int i = 0; i < own.size(); i++) {
                if (activity.isActive(node.operand(i)) && !own.get(i).is(0)) {
                    Node slope = primal(own.get(i));
                    // Of a selection, it is the slope that is zero where the operand was not used.
                    Node term = node.op() == Op.SELECT
                            ? graph.apply(Op.SCALE, slope, adjoint)
                            : graph.apply(activity.isSpeculative(node) ? Op.SCALE : Op.MULTIPLY, adjoint, slope);
                    adjoints.add(node.operand(i), term);
                }
            }
        }
    }

    private void reverseWrite(Node node, Node memory) {
        boolean ofCell = memory.op() == Op.CELL;
        Node index = ofCell ? graph.integer(0) : primal(node.operand(2));
        adjoints.add(node.operand(1), ofCell ? graph.get(memory) : graph.read(memory, index));
        if (node.op() == Op.STORE && ofCell) {
            graph.set(memory, graph.real(0));
        } else if (node.op() == Op.STORE) {
            graph.store(memory, index, graph.real(0));
        }
    }

    private void reverseCall(Node call) {
        List<Node> arrays = call.operands();
        Node[] values = new Node[arrays.size()];
        for (int i = values.length - 1; i >= 0; i--) {
            Node array = arrays.get(i);
            values[i] = settled.contains(call) || array.op() != Op.ARRAY
                    ? copyOf(array)
                    : stack.popArray(primal(array.operand(0)));
        }
        List<Node> operands = new ArrayList<>();
        for (Node input : arrays.subList(2, arrays.size())) {
            operands.add(activity.isActive(input) ? adjoints.memory(input) : graph.array(graph.integer(0)));
        }
        operands.add(adjoints.memory(arrays.get(0)));
        operands.addAll(List.of(values));
        graph.effect(Op.CALL_ADJOINT, operands, call.payload());
    }
}
