package io.mcmc.math.compile;

import io.mcmc.math.graph.Block;
import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.Optimisation;
import java.util.HashSet;
import java.util.Set;

/** Adds once what every turn of a loop adds alike to the log density, such as the log of a scale, and gathers the constants. */
final class SteadyTerms extends Rewriter {
    /** The blocks whose steady terms are added elsewhere. */
    private final Set<Block> peeled = new HashSet<>();

    private double constant;

    SteadyTerms(Graph source, Set<Optimisation> optimisations) {
        super(source, optimisations);
    }

    @Override
    Graph rewrite() {
        addSteadyTerms(source.root(), 1);
        super.rewrite();
        graph.addToTarget(graph.real(constant));
        return graph;
    }

    @Override
    void copy(Node node) {
        if (node.op() == Op.TARGET && peeled.contains(node.block())) {
            graph.addToTarget(copyOf(rest(node.operand(1), node.block())));
            return;
        }
        if (node.turns() > 0 && node.block() == source.root()) {
            addSteadyTerms(body(node), node.turns());
        }
        super.copy(node);
    }

    private void addSteadyTerms(Block block, int turns) {
        peeled.add(block);
        for (Node node : block.statements()) {
            for (Node sum = node.op() == Op.TARGET ? node.operand(1) : node;
                    node.op() == Op.TARGET && endsInSteadyTerm(sum, block);
                    sum = sum.operand(0)) {
                double multiple = sum.op() == Op.ADD ? turns : -turns;
                Node term = sum.operand(1);
                if (term.isConstant()) {
                    constant += multiple * term.value();
                } else {
                    graph.addToTarget(graph.apply(Op.MULTIPLY, graph.real(multiple), copyOf(term)));
                }
            }
        }
    }

    private static Node rest(Node sum, Block block) {
        Node rest = sum;
        while (endsInSteadyTerm(rest, block)) {
            rest = rest.operand(0);
        }
        return rest;
    }

    private static boolean endsInSteadyTerm(Node sum, Block block) {
        return (sum.op() == Op.ADD || sum.op() == Op.SUBTRACT)
                && (sum.operand(1).isConstant() || sum.operand(1).block() != block);
    }
}
