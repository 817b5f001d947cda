package io.mcmc.math.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One operation of a graph, which is also its value. Nodes are made by a {@link Graph}, and equal only themselves. */
@SuppressWarnings("exports") // Callers need not see the nullness annotations.
public final class Node {
    private final int id;
    private final Op op;
    private final Type type;
    private final List<Node> operands;
    private final @Nullable Object payload;
    private final Block block;
    List<Block> blocks = List.of();
    Range range = Range.ANY;

    Node(int id, Op op, Type type, List<Node> operands, @Nullable Object payload, Block block) {
        this.id = id;
        this.op = op;
        this.type = type;
        this.operands = operands;
        this.payload = payload;
        this.block = block;
    }

    /** Its number among the graph's nodes, below {@link Graph#size}. */
    public int id() {
        return id;
    }

    public Op op() {
        return op;
    }

    /** For a cell, the type of its value. */
    public Type type() {
        return type;
    }

    public List<Node> operands() {
        return operands;
    }

    public Node operand(int index) {
        return operands.get(index);
    }

    /** What the operation needs besides its operands: a constant, data, a function, or a loop's index. */
    public @Nullable Object payload() {
        return payload;
    }

    public <T> T payload(Class<T> kind) {
        return kind.cast(Objects.requireNonNull(payload));
    }

    /** Where it is defined. */
    public Block block() {
        return block;
    }

    /** A loop's body, or a branch's two arms. */
    public List<Block> blocks() {
        return blocks;
    }

    public boolean isConstant() {
        return op == Op.CONSTANT;
    }

    public boolean is(double constant) {
        return isConstant() && value() == constant;
    }

    /** A constant's value. */
    public double value() {
        return payload(Double.class);
    }

    /** Whether it is a cell or an array that statements write. */
    public boolean isMemory() {
        return op == Op.CELL || op == Op.ARRAY || op == Op.OUTPUT;
    }

    /** How many of the first operands are memory that it writes. It reads any other memory among them. */
    public int written() {
        return switch (op) {
            case STORE, INCREASE, TARGET, ROW_INCREASE, RESERVE, KERNEL -> 1;
            case CALL -> 2;
            case CALL_ADJOINT -> (operands.size() - 3) / 2;
            default -> 0;
        };
    }

    /** This statement, and those within it. */
    public List<Node> withInner() {
        List<Node> all = new ArrayList<>(List.of(this));
        for (Block inner : blocks) {
            all.addAll(inner.all());
        }
        return all;
    }

    /** How often a {@link Op#FOR} turns; -1 if that is not a constant. */
    public int turns() {
        return op == Op.FOR && operand(0).isConstant() && operand(1).isConstant()
                ? (int) Math.max(0, operand(1).value() - operand(0).value())
                : -1;
    }

    @Override
    public String toString() {
        return isConstant() ? Double.toString(value()) : op + "#" + id;
    }
}
