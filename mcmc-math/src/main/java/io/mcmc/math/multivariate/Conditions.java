package io.mcmc.math.multivariate;

import io.mcmc.math.autodiff.Binary;
import io.mcmc.math.autodiff.Unary;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.graph.ScalarFunction;

/** Tests of variates and arguments within a calculation, each a scalar that is 0 or 1. */
final class Conditions {
    private Conditions() {}

    /** A log density where the variate is in the support, and otherwise negative infinity. */
    static Var within(Var support, Var logDensity) {
        return Var.ifElse(support, logDensity, Var.of(Double.NEGATIVE_INFINITY));
    }

    /** A term that is 0 where the arguments are valid, and otherwise NaN. */
    static Var requiring(Var valid) {
        return Var.ifElse(valid, Var.of(0), Var.of(Double.NaN));
    }

    static Var both(Var first, Var second) {
        return first.apply(Binary.AND, second);
    }

    static Var isFinite(Var scalar) {
        return Var.apply(Test.FINITE, scalar);
    }

    static Var areCounts(Var x) {
        return Var.apply(Test.COUNT, x).min();
    }

    static Var areNearOne(Var x) {
        return x.minus(1).apply(Unary.ABS).max().apply(Binary.LESS_OR_EQUAL, Var.of(Doubles.TOLERANCE));
    }

    static Var isSimplex(Var x) {
        return both(Var.of(0).apply(Binary.LESS_OR_EQUAL, x.min()), areNearOne(x.sum()));
    }

    private enum Test implements ScalarFunction {
        FINITE,
        COUNT;

        @Override
        public double value(double a, double b, double c) {
            return (this == FINITE ? Double.isFinite(a) : Doubles.isCount(a)) ? 1 : 0;
        }

        @Override
        public double slope(double a, double b, double c, double value, int operand) {
            return 0;
        }
    }
}
