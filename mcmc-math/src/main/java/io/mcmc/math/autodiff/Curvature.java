package io.mcmc.math.autodiff;

import java.util.IdentityHashMap;
import java.util.List;

/** What the rules of convex analysis prove of every element of a recorded value, as a function of the inputs. */
enum Curvature {
    AFFINE,
    CONVEX,
    CONCAVE,
    UNKNOWN;

    /** The curvature of the last of some values, each of which follows its operands. */
    static Curvature ofLast(List<Var> operandsFirst) {
        IdentityHashMap<Var, Curvature> known = new IdentityHashMap<>();
        Curvature last = AFFINE;
        for (Var each : operandsFirst) {
            Curvature[] operands = new Curvature[each.operands.length];
            for (int i = 0; i < operands.length; i++) {
                operands[i] = known.getOrDefault(each.operands[i], UNKNOWN);
            }
            last = each.isConstant() || each.operation == null ? AFFINE : of(each.operation, each.operands, operands);
            known.put(each, last);
        }
        return last;
    }

    private static Curvature of(Operation operation, Var[] values, Curvature[] operands) {
        if (operation instanceof Gather
                || operation == Rearrangement.REPEAT
                || operation == Rearrangement.JOIN
                || operation == Reduction.SUM) {
            Curvature all = AFFINE;
            for (Curvature each : operands) {
                all = all.plus(each);
            }
            return all;
        }
        if (operation instanceof Combination combination) {
            return of(combination.function(), values, operands);
        }
        if (operation instanceof ScalarCombination combination) {
            return of(combination.function(), values, operands);
        }
        if (operation == Reduction.DOT) {
            return of(Binary.MULTIPLY, values, operands);
        }
        if (operation instanceof Mapping mapping && mapping.function() == Unary.NEGATE) {
            return operands[0].negated();
        }
        return operands[0] == AFFINE ? operation.curvature() : UNKNOWN;
    }

    private static Curvature of(Binary function, Var[] values, Curvature[] operands) {
        return switch (function) {
            case ADD -> operands[0].plus(operands[1]);
            case SUBTRACT -> operands[0].plus(operands[1].negated());
            case DIVIDE -> operands[0].times(values[1]);
            case MULTIPLY, WEIGHT -> {
                if (values[0] == values[1]) {
                    yield operands[0] == AFFINE ? CONVEX : UNKNOWN;
                }
                yield values[0].isConstant() ? operands[1].times(values[0]) : operands[0].times(values[1]);
            }
            default -> UNKNOWN;
        };
    }

    private Curvature plus(Curvature other) {
        if (this == AFFINE || this == other) {
            return other;
        }
        return other == AFFINE ? this : UNKNOWN;
    }

    private Curvature negated() {
        return switch (this) {
            case CONVEX -> CONCAVE;
            case CONCAVE -> CONVEX;
            default -> this;
        };
    }

    private Curvature times(Var factors) {
        if (!factors.isConstant()) {
            return UNKNOWN;
        }
        Curvature all = AFFINE;
        for (double factor : factors.values()) {
            all = all.plus(factor < 0 ? negated() : this);
        }
        return all;
    }
}
