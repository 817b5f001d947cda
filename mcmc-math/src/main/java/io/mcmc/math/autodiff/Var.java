package io.mcmc.math.autodiff;

import io.mcmc.math.simd.Kernels;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A vector of numbers in a recorded calculation; a scalar is a vector of one. Operations work element by element, and
 * repeat a scalar to the other operand's size. Those on constants alone are done at once, and all others are recorded
 * for a {@link Tape} to replay and differentiate. Instances are immutable.
 */
public final class Var {
    /** Stands for the whole point at which a tape is replayed. */
    static final Var POINT = new Var(null, null, 0);

    final @Nullable Operation operation;
    final Var[] operands;
    final double @Nullable [] constant;
    private final int size;

    private Var(@Nullable Operation operation, double @Nullable [] constant, int size, Var... operands) {
        this.operation = operation;
        this.constant = constant;
        this.size = size;
        this.operands = operands;
    }

    /** A constant. The array is not copied: do not change it. */
    public static Var of(double... values) {
        return new Var(null, values, values.length);
    }

    /** Consecutive elements of the point at which a tape is replayed. {@link TargetBuilder} lays these out for models. */
    public static Var input(int start, int size) {
        return new Var(new Gather(range(start, start + size)), null, size, POINT);
    }

    /** Vectors and scalars end to end. */
    public static Var join(Var... parts) {
        int size = 0;
        for (Var part : parts) {
            size = Math.addExact(size, part.size);
        }
        return parts.length == 1 ? parts[0] : recorded(Rearrangement.JOIN, size, parts.clone());
    }

    /** One value where a condition is not zero and another where it is. The one not taken affects nothing. */
    public static Var ifElse(Var condition, Var ifTrue, Var ifFalse) {
        int size = commonSize(commonSize(condition.size, ifTrue.size), ifFalse.size);
        if (condition.isEverywhere(1) || condition.isEverywhere(0)) {
            return (condition.isEverywhere(1) ? ifTrue : ifFalse).repeated(size);
        }
        return recorded(
                Rearrangement.SELECT, size, condition.repeated(size), ifTrue.repeated(size), ifFalse.repeated(size));
    }

    public int size() {
        return size;
    }

    /** Whether this depends on no input. */
    public boolean isConstant() {
        return constant != null;
    }

    /** A constant's values, which the caller must not change. */
    public double[] values() {
        if (constant == null) {
            throw new IllegalStateException("this value depends on a parameter, so only a tape can give it");
        }
        return constant;
    }

    public Var plus(Var other) {
        return apply(Binary.ADD, other);
    }

    public Var plus(double other) {
        return plus(of(other));
    }

    public Var minus(Var other) {
        return apply(Binary.SUBTRACT, other);
    }

    public Var minus(double other) {
        return minus(of(other));
    }

    public Var times(Var other) {
        return apply(Binary.MULTIPLY, other);
    }

    public Var times(double other) {
        return times(of(other));
    }

    public Var over(Var other) {
        return apply(Binary.DIVIDE, other);
    }

    public Var over(double other) {
        return over(of(other));
    }

    public Var negate() {
        return apply(Unary.NEGATE);
    }

    public Var square() {
        return apply(Unary.SQUARE);
    }

    public Var exp() {
        return apply(Unary.EXP);
    }

    public Var log() {
        return apply(Unary.LOG);
    }

    public Var apply(Unary function) {
        return recorded(new Mapping(function), size, this);
    }

    /** A function with this as its first argument. */
    public Var apply(Binary function, Var second) {
        int common = commonSize(size, second.size);
        if (Algebra.leavesFirst(function, second)) {
            return repeated(common);
        }
        if (function == Binary.POWER && second.isEverywhere(2)) {
            return square().repeated(common);
        }
        return common == 1
                ? recorded(new ScalarCombination(function), 1, this, second)
                : recorded(new Combination(function), common, repeated(common), second.repeated(common));
    }

    /** A function of one's own, given with its derivative. Both must be safe to call from several threads at once. */
    public Var apply(DoubleUnaryOperator function, DoubleUnaryOperator derivative) {
        return recorded(new CustomMapping(function, derivative, Curvature.UNKNOWN), size, this);
    }

    /** The elements at some indices, counted from 0: one element, or each row's group effect. */
    public Var at(int... indices) {
        for (int index : indices) {
            Objects.checkIndex(index, size);
        }
        return recorded(new Gather(indices.clone()), indices.length, this);
    }

    /** The elements from one index up to, but not including, another. */
    public Var slice(int from, int to) {
        return at(range(from, to));
    }

    public Var sum() {
        return size == 1 ? this : Algebra.sum(this);
    }

    public Var mean() {
        return sum().over(size);
    }

    public Var max() {
        return recorded(Reduction.MAX, 1, this);
    }

    public Var min() {
        return negate().max().negate();
    }

    /** Records an operation, or does it at once if all its operands are constant. */
    static Var recorded(Operation operation, int size, Var... operands) {
        Cell[] cells = new Cell[operands.length];
        for (int i = 0; i < cells.length; i++) {
            double[] known = operands[i].constant;
            if (known == null) {
                return new Var(operation, null, size, operands);
            }
            cells[i] = new Cell(known);
        }
        Cell result = new Cell(size, false, cells, operation.scratchSize(operands), Kernels.scalar());
        operation.evaluate(result);
        // A repeated constant remembers its scalar, so that a sum can take it out as a factor.
        return operation == Rearrangement.REPEAT ? new Var(operation, result.value, size, operands) : of(result.value);
    }

    /** Whether this is a constant with one value in all its elements. */
    boolean isEverywhere(double value) {
        if (constant == null) {
            return false;
        }
        for (double each : constant) {
            if (each != value) {
                return false;
            }
        }
        return true;
    }

    private Var repeated(int newSize) {
        return size == newSize ? this : recorded(Rearrangement.REPEAT, newSize, this);
    }

    private static int commonSize(int first, int second) {
        if (first != second && first != 1 && second != 1) {
            throw new IllegalArgumentException("vectors of " + first + " and " + second + " elements do not match");
        }
        return first == 1 ? second : first;
    }

    private static int[] range(int from, int to) {
        int[] indices = new int[to - from];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = from + i;
        }
        return indices;
    }
}
