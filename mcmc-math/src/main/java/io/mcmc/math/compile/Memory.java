package io.mcmc.math.compile;

import io.mcmc.math.graph.Node;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The memory, declared outside a statement, that it or any statement within it uses. */
final class Memory {
    private Memory() {}

    static Set<Node> writtenBy(Node statement) {
        return usedBy(statement, true);
    }

    static Set<Node> readBy(Node statement) {
        return usedBy(statement, false);
    }

    private static Set<Node> usedBy(Node statement, boolean written) {
        Set<Node> used = new LinkedHashSet<>();
        for (Node node : statement.withInner()) {
            List<Node> operands = node.operands();
            for (int i = 0; i < operands.size(); i++) {
                Node operand = operands.get(i);
                if (operand.isMemory()
                        && (i < node.written()) == written
                        && operand.block().contains(statement.block())) {
                    used.add(operand);
                }
            }
        }
        return used;
    }
}
