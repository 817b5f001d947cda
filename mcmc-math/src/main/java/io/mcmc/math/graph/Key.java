package io.mcmc.math.graph;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What makes two values the same. Its methods are written out, since a record's own take long to link at start-up.
 *
 * @param version how often the memory of a load has been written
 */
record Key(Op op, Type type, List<Node> operands, @Nullable Object payload, int version) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key
                && op == key.op
                && type == key.type
                && version == key.version
                && operands.equals(key.operands)
                && Objects.equals(payload, key.payload);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * (31 * op.hashCode() + operands.hashCode()) + Objects.hashCode(payload)) + version;
    }
}
