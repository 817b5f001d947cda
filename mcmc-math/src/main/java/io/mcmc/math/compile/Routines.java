package io.mcmc.math.compile;

import io.mcmc.math.graph.Block;
import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts a graph into methods that are small enough for the JIT compiler. Values that cross them go through the workspace. */
final class Routines {
    /** A loop of the root with more turns has a method of its own, which is then compiled without waiting for the rest. */
    private static final int MOST_INLINE_TURNS = 64;

    /** A run of statements of one block, which is one method. */
    static final class Routine {
        final int number;
        final List<Node> statements;

        /** The nodes of other routines, and the data, that its own statements use. */
        final Set<Node> imports = new LinkedHashSet<>();

        /** The cells that its own statements declare or write. */
        final Set<Node> changed = new LinkedHashSet<>();

        boolean callsOthers;

        Routine(int number, List<Node> statements) {
            this.number = number;
            this.statements = statements;
        }
    }

    private final int limit;
    private final List<Routine> all = new ArrayList<>();
    private final Map<Node, Routine> starts = new HashMap<>();
    private final Map<Node, Routine> owners = new HashMap<>();
    private final BitSet shared = new BitSet();

    /** @param limit about the most statements in one routine */
    Routines(Graph graph, int limit) {
        this.limit = limit;
        Routine main = add(graph.root().statements());
        if (size(graph.root()) <= limit) {
            for (Node node : main.statements) {
                if (isLongLoop(node)) {
                    call(main, List.of(node));
                } else {
                    own(main, node);
                }
            }
        } else {
            cut(main, graph.root());
        }
        use(main, graph.target());
    }

    private static boolean isLongLoop(Node node) {
        return node.withInner().stream()
                .anyMatch(each -> each.op() == Op.WHILE
                        || (each.op() == Op.FOR && (each.turns() < 0 || each.turns() > MOST_INLINE_TURNS)));
    }

    private static int size(Block block) {
        return block.all().size();
    }

    private Routine add(List<Node> statements) {
        Routine routine = new Routine(all.size(), statements);
        all.add(routine);
        return routine;
    }

    /** A block that is cut holds only calls, so a value never has to come back from one. */
    private void cut(Routine caller, Block block) {
        List<Node> run = new ArrayList<>();
        int size = 0;
        for (Node node : block.statements()) {
            int more = node.withInner().size();
            if (size + more > limit && !run.isEmpty()) {
                call(caller, run);
                run = new ArrayList<>();
                size = 0;
            }
            run.add(node);
            size += more;
        }
        call(caller, run);
    }

    private void call(Routine caller, List<Node> statements) {
        Routine callee = add(statements);
        caller.callsOthers = true;
        starts.put(statements.get(0), callee);
        for (Node node : statements) {
            own(callee, node);
        }
    }

    private void own(Routine routine, Node node) {
        owners.put(node, routine);
        for (Node operand : node.operands()) {
            use(routine, operand);
        }
        if (node.op() == Op.CELL) {
            routine.changed.add(node);
        } else if (node.written() > 0 && node.operand(0).op() == Op.CELL) {
            routine.changed.add(node.operand(0));
        } else if (node.op() == Op.FOR) {
            owners.put(Rewriter.index(node), routine);
        }
        for (Block block : node.blocks()) {
            if (size(block) * node.blocks().size() > limit) {
                cut(routine, block);
            } else {
                block.statements().forEach(inner -> own(routine, inner));
            }
        }
    }

    private void use(Routine routine, Node node) {
        if (!node.isConstant() && node.op() != Op.INPUT && node.op() != Op.OUTPUT && owners.get(node) != routine) {
            routine.imports.add(node);
            shared.set(node.id());
        }
    }

    /** The first is the whole graph. */
    List<Routine> all() {
        return all;
    }

    /** The routine that starts with a statement, if one other than the first does. */
    @Nullable
    Routine startingAt(Node statement) {
        return starts.get(statement);
    }

    /** Whether a routine other than its own uses a node. */
    boolean isShared(Node node) {
        return shared.get(node.id());
    }
}
