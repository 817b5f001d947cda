package io.mcmc.math.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Statements in order: the whole graph, a loop's body or a branch. A value may be used later in it, at any depth. */
public final class Block {
    final List<Node> statements = new ArrayList<>();
    final @Nullable Block parent;
    final int depth;
    final boolean isLoop;

    /** The memory that a loop writes; null if that is not known yet. */
    final @Nullable Set<Node> written;

    Block(@Nullable Block parent, boolean isLoop, @Nullable Set<Node> written) {
        this.parent = parent;
        this.isLoop = isLoop;
        this.written = written;
        depth = parent == null ? 0 : parent.depth + 1;
    }

    public List<Node> statements() {
        return Collections.unmodifiableList(statements);
    }

    /** Whether another block is this one, or lies within it. */
    public boolean contains(Block other) {
        Block each = other;
        while (each != null && each.depth > depth) {
            each = each.parent;
        }
        return each == this;
    }

    /** Its statements at every depth, each before those within it. */
    public List<Node> all() {
        List<Node> all = new ArrayList<>();
        collect(all);
        return all;
    }

    private void collect(List<Node> all) {
        for (Node statement : statements) {
            all.add(statement);
            for (Block inner : statement.blocks()) {
                inner.collect(all);
            }
        }
    }
}
