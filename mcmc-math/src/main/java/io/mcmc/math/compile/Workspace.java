package io.mcmc.math.compile;

import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's storage for a graph, by node. Once its arrays have grown to their sizes, an evaluation allocates nothing. */
final class Workspace {
    /** Reals, and integers too. */
    final double[] values;

    final double[][] arrays;
    final @Nullable Object[] payloads;

    /** For each call: its inputs, and then their adjoints. */
    final double[][][][] arguments;

    /** Thrown when the stack is full. Code that checked for more room instead could not keep the stack in a register. */
    static final class Overflow extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final int id;
        private final int needed;

        Overflow(int id, int needed) {
            super(null, null, false, false);
            this.id = id;
            this.needed = needed;
        }
    }

    Workspace(Graph graph) {
        values = new double[graph.size()];
        arrays = new double[graph.size()][];
        payloads = new Object[graph.size()];
        arguments = new double[graph.size()][][][];
        for (Node node : graph.root().all()) {
            payloads[node.id()] = node.payload();
            if (node.op() == Op.ARRAY) {
                arrays[node.id()] = new double[0];
            } else if (node.op() == Op.CALL || node.op() == Op.CALL_ADJOINT) {
                arguments[node.id()] =
                        new double[2][node.op() == Op.CALL ? node.operands().size() - 2 : node.written()][];
            }
            for (Node operand : node.operands()) {
                if (operand.isConstant()) {
                    values[operand.id()] = operand.value();
                } else if (operand.op() == Op.DATA && operand.type() == Type.REALS) {
                    arrays[operand.id()] = operand.payload(double[].class);
                } else if (operand.op() == Op.DATA) {
                    payloads[operand.id()] = operand.payload();
                }
            }
        }
    }

    /** An array that starts with so many zeros. */
    double[] array(int id, int size) {
        if (arrays[id].length < size) {
            arrays[id] = new double[size];
        } else {
            Arrays.fill(arrays[id], 0, size, 0);
        }
        return arrays[id];
    }

    static void reserve(double[] stack, int needed, int id) {
        if (needed > stack.length) {
            throw new Overflow(id, needed);
        }
    }

    /** Makes room, after which the evaluation must start again. Doubling keeps all attempts within twice the last. */
    void enlarge(Overflow overflow) {
        arrays[overflow.id] = new double[Math.max(1 << 12, Math.multiplyExact(2, overflow.needed))];
    }
}
