package io.mcmc.math.compile;

import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.Optimisation;
import io.mcmc.math.graph.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Works out each operation's slopes beside its value. The reverse pass then needs only those and the indices, and never
 * a value that has since been overwritten.
 */
final class Linearisation extends Rewriter {
    private final Activity activity;
    private final Map<Node, List<Node>> slopes = new HashMap<>();

    Linearisation(Graph source, Set<Optimisation> optimisations) {
        super(source, optimisations);
        activity = new Activity(source);
    }

    /** The slope in each operand, for each pure node of the new graph that has a derivative. */
    Map<Node, List<Node>> slopes() {
        return slopes;
    }

    @Override
    void copy(Node node) {
        super.copy(node);
        if (node.op().isPure() && activity.isActive(node)) {
            differentiate(copyOf(node));
        } else if (node.op().isPure()) {
            slopes.putIfAbsent(copyOf(node), List.of());
        }
    }

    /** Folding may have made the value of several operations, or of some that are there already as others' slopes. */
    private void differentiate(Node value) {
        if (!value.op().isPure() || value.op() == Op.READ || value.type() != Type.REAL || slopes.containsKey(value)) {
            return;
        }
        List<Node> own = new ArrayList<>();
        slopes.put(value, own);
        for (Node operand : value.operands()) {
            differentiate(operand);
            boolean flat = operand.isConstant() || operand.type() != Type.REAL;
            own.add(flat ? graph.real(0) : graph.before(value.block(), () -> slope(value, own.size())));
        }
    }

    private Node slope(Node y, int operand) {
        Node one = graph.real(1);
        Node a = y.operand(0);
        Node b = y.operand(Math.min(1, y.operands().size() - 1));
        boolean first = operand == 0;
        return switch (y.op()) {
            case ADD, POSITIVE, NOT_NEGATIVE -> one;
            case SUBTRACT -> first ? one : graph.real(-1);
            case NEGATE -> graph.real(-1);
            case MULTIPLY, WEIGHT, SCALE -> first ? b : a;
            case DIVIDE -> first ? reciprocal(b) : graph.apply(Op.NEGATE, graph.apply(Op.MULTIPLY, y, reciprocal(b)));
            case SQUARE -> graph.apply(Op.MULTIPLY, graph.real(2), a);
            case ABS -> graph.apply(Op.SIGN, a);
            case MIN, MAX -> indicator(graph.apply(Op.EQUAL, a, y), first);
            case SELECT -> first ? graph.real(0) : indicator(a, operand == 1);
            case SQRT -> graph.apply(Op.DIVIDE, graph.real(0.5), y);
            case EXP -> y;
            case LOG -> reciprocal(a);
            case LOG1P -> reciprocal(graph.apply(Op.ADD, one, a));
            case LOG1P_EXP -> Expansion.share(graph, a, false);
            case LOG_SUM_EXP -> Expansion.share(graph, Expansion.difference(graph, a, b), !first);
            case FUNCTION ->
                graph.pure(Op.SLOPE, Type.REAL, List.of(a, b, y.operand(2), y, graph.integer(operand)), y.payload());
            default -> graph.real(0);
        };
    }

    private Node reciprocal(Node x) {
        return graph.apply(Op.DIVIDE, graph.real(1), x);
    }

    private Node indicator(Node condition, boolean holds) {
        return graph.apply(Op.SELECT, condition, graph.real(holds ? 1 : 0), graph.real(holds ? 0 : 1));
    }
}
