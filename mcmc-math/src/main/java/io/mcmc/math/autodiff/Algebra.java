package io.mcmc.math.autodiff;

/**
 * Identities that shorten a recording. Above all a sum sheds what its terms share, so that the log of a common scale is
 * counted once and data-only terms not at all.
 */
final class Algebra {
    /** Keeps the recursion shallow however long a chain of operations is. */
    private static final int MOST_REWRITES = 32;

    private Algebra() {}

    /** Whether a function with this second argument gives back its first. */
    static boolean leavesFirst(Binary function, Var second) {
        return switch (function) {
            case ADD, SUBTRACT -> second.isEverywhere(0);
            case MULTIPLY, DIVIDE, POWER -> second.isEverywhere(1);
            default -> false;
        };
    }

    static Var sum(Var terms) {
        return sum(terms, MOST_REWRITES);
    }

    private static Var sum(Var terms, int rewrites) {
        if (isRepeated(terms) && terms.size() > 0) {
            return terms.operands[0].times(terms.size());
        }
        if (rewrites > 0 && terms.size() > 0 && terms.operation instanceof Combination combination) {
            return sum(terms, combination.function(), rewrites - 1);
        }
        if (rewrites > 0 && terms.operation instanceof Mapping mapping) {
            Var operand = terms.operands[0];
            if (mapping.function() == Unary.NEGATE) {
                return sum(operand, rewrites - 1).negate();
            }
            if (mapping.function() == Unary.LOG1P_EXP) {
                return Var.recorded(Reduction.SUM_LOG1P_EXP, 1, operand);
            }
            if (mapping.function() == Unary.SQUARE) {
                return Var.recorded(Reduction.DOT, 1, operand, operand);
            }
        }
        return Var.recorded(Reduction.SUM, 1, terms);
    }

    private static Var sum(Var terms, Binary function, int rewrites) {
        Var a = terms.operands[0];
        Var b = terms.operands[1];
        if ((function == Binary.ADD || function == Binary.SUBTRACT) && (isCheap(a) || isCheap(b))) {
            return sum(a, rewrites).apply(function, sum(b, rewrites));
        }
        boolean product = function == Binary.MULTIPLY || function == Binary.WEIGHT;
        if ((product || function == Binary.DIVIDE) && isRepeated(b)) {
            return sum(a, rewrites).apply(function, b.operands[0]);
        }
        if (product && isRepeated(a)) {
            return a.operands[0].apply(function, sum(b, rewrites));
        }
        return function == Binary.MULTIPLY
                ? Var.recorded(Reduction.DOT, 1, a, b)
                : Var.recorded(Reduction.SUM, 1, terms);
    }

    /** Whether summing it takes no pass over its elements when the tape is replayed. */
    private static boolean isCheap(Var terms) {
        return terms.isConstant() || isRepeated(terms);
    }

    private static boolean isRepeated(Var terms) {
        return terms.operation == Rearrangement.REPEAT;
    }
}
