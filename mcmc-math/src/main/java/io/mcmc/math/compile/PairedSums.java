package io.mcmc.math.compile;

import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.Optimisation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Adds a run of the root's terms in pairs, so that the processor need not wait for each sum before it starts the next. */
final class PairedSums extends Rewriter {
    /** More would be kept waiting in memory, for want of registers. */
    private static final int MOST_TERMS = 8;

    private final List<Node> terms = new ArrayList<>();

    PairedSums(Graph source, Set<Optimisation> optimisations) {
        super(source, optimisations);
    }

    @Override
    Graph rewrite() {
        super.rewrite();
        addTerms();
        return graph;
    }

    @Override
    void copy(Node node) {
        if (node.block() != source.root()) {
            super.copy(node);
        } else if (node.op() == Op.TARGET) {
            terms.add(copyOf(node.operand(1)));
            if (terms.size() == MOST_TERMS) {
                addTerms();
            }
        } else {
            if (!node.blocks().isEmpty() || node.operands().contains(source.target())) {
                addTerms();
            }
            super.copy(node);
        }
    }

    private void addTerms() {
        if (!terms.isEmpty()) {
            graph.addToTarget(sum(0, terms.size()));
            terms.clear();
        }
    }

    private Node sum(int from, int to) {
        int middle = (from + to) / 2;
        return to - from == 1 ? terms.get(from) : graph.apply(Op.ADD, sum(from, middle), sum(middle, to));
    }
}
