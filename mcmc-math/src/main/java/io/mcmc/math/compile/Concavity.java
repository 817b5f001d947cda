package io.mcmc.math.compile;

import static io.mcmc.math.graph.Curvature.AFFINE;
import static io.mcmc.math.graph.Curvature.CONCAVE;
import static io.mcmc.math.graph.Curvature.CONVEX;
import static io.mcmc.math.graph.Curvature.FIXED;
import static io.mcmc.math.graph.Curvature.UNKNOWN;

import io.mcmc.math.graph.Curvature;
import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.Primitive;
import io.mcmc.math.graph.ScalarFunction;
import java.util.Arrays;
import java.util.List;

/** Proves a log density concave by its form. Memory has the curvature of all that is ever written to it. */
final class Concavity {
    private final Curvature[] known;

    private Concavity(Graph graph) {
        known = new Curvature[graph.size()];
        Arrays.fill(known, FIXED);
        known[graph.input().id()] = AFFINE;
    }

    static boolean holds(Graph graph) {
        Concavity proof = new Concavity(graph);
        List<Node> nodes = graph.root().all();
        Curvature[] before = {};
        while (!Arrays.equals(before, proof.known)) {
            before = proof.known.clone();
            for (Node node : nodes) {
                Node holder =
                        node.written() > 0 ? node.operand(0) : node.blocks().isEmpty() ? node : graph.target();
                proof.known[holder.id()] = proof.known(holder).plus(proof.infer(node));
            }
        }
        return proof.known(graph.target()) == CONCAVE;
    }

    private Curvature known(Node node) {
        return known[node.id()];
    }

    private Curvature sum(List<Node> nodes) {
        Curvature sum = FIXED;
        for (Node node : nodes) {
            sum = sum.plus(known(node));
        }
        return sum;
    }

    /** Of a statement's value, or of what it writes. A loop or branch that the input steers spoils the whole. */
    private Curvature infer(Node node) {
        List<Node> operands =
                node.operands().subList(node.written(), node.operands().size());
        Curvature all = sum(operands);
        if (all == FIXED) {
            return FIXED;
        }
        Node a = operands.get(0);
        Node b = operands.get(operands.size() - 1);
        return switch (node.op()) {
            // An index is fixed or unknown, so it adds nothing or spoils all.
            case ADD, READ, LOAD, CELL, STORE, INCREASE, TARGET -> all;
            case SUBTRACT -> known(a).plus(known(b).negated());
            case NEGATE -> all.negated();
            case SELECT -> known(a) == FIXED ? all : UNKNOWN;
            case SQUARE, ABS, EXP, LOG1P_EXP, LOG_SUM_EXP, MAX -> CONVEX.of(all);
            case ROW_PRODUCT -> AFFINE.of(all);
            case DIVIDE -> times(a, b);
            case MULTIPLY, WEIGHT -> known(a) == FIXED ? times(b, a) : times(a, b);
            case FUNCTION -> node.payload(ScalarFunction.class).curvature().of(all);
            case CALL -> node.payload(Primitive.class).curvature().of(all);
            default -> UNKNOWN;
        };
    }

    /** A factor's sign is known if it is a constant, or an element of data. */
    private Curvature times(Node value, Node factor) {
        if (known(factor) != FIXED || known(value) == AFFINE) {
            return known(factor) == FIXED ? AFFINE : UNKNOWN;
        }
        if (!factor.isConstant() && factor.op() != Op.READ) {
            return UNKNOWN;
        }
        Curvature all = AFFINE;
        for (double each : factor.isConstant()
                ? new double[] {factor.value()}
                : factor.operand(0).payload(double[].class)) {
            all = all.plus(each < 0 ? known(value).negated() : known(value));
        }
        return all;
    }
}
