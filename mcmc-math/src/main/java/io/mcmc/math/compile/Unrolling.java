package io.mcmc.math.compile;

import io.mcmc.math.graph.Block;
import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.Optimisation;
import java.util.Set;

/** Writes out loops of a few turns, such as those over a mixture's parts. The cost does not grow with the data. */
final class Unrolling extends Rewriter {
    private static final int MOST_TURNS = 12;

    /** With its derivative, a loop of so many statements still fits one method that the JIT compiler takes. */
    private static final int MOST_STATEMENTS = 200;

    Unrolling(Graph source, Set<Optimisation> optimisations) {
        super(source, optimisations);
    }

    @Override
    void copy(Node node) {
        if (!isUnrolled(node)) {
            super.copy(node);
            return;
        }
        for (int turn = 0; turn < node.turns(); turn++) {
            bind(index(node), graph.integer((int) node.operand(0).value() + turn));
            copy(body(node));
        }
    }

    private static boolean isUnrolled(Node node) {
        return node.op() == Op.FOR && isShort(node) && fits(node, size(body(node)));
    }

    private static boolean isShort(Node node) {
        return node.turns() >= 0 && node.turns() <= MOST_TURNS;
    }

    private static boolean fits(Node loop, long bodySize) {
        return loop.turns() == 1 || loop.turns() * bodySize <= MOST_STATEMENTS;
    }

    /** The number of statements once inner loops are written out. */
    private static long size(Block block) {
        long size = 0;
        for (Node node : block.statements()) {
            long inner = 0;
            for (Block each : node.blocks()) {
                inner += size(each);
            }
            boolean unrolled = isShort(node) && fits(node, inner);
            size += 1 + (unrolled ? node.turns() * inner : inner);
        }
        return size;
    }
}
