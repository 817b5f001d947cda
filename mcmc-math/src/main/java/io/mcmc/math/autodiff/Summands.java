package io.mcmc.math.autodiff;

import io.mcmc.math.graph.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes a log density apart into vectors whose elements are added to it one by one. A sum over rows thus becomes a loop
 * that only adds to the density, whatever was added to it or multiplied by it afterwards.
 */
final class Summands {
    private static final Var ONE = Var.of(1);

    /** A factor times each element of a vector. */
    record Summand(Var terms, Var factor) {}

    private Summands() {}

    static List<Summand> of(Var terms, Var factor) {
        Set<Var> holdingSums = new HashSet<>();
        for (Var each : Order.operandsFirst(List.of(terms), Var::isConstant)) {
            if (each.is(Form.REDUCTION, Op.ADD) || (each.size() == 1 && holdsAny(each, holdingSums))) {
                holdingSums.add(each);
            }
        }
        List<Summand> summands = new ArrayList<>();
        Deque<Summand> pending = new ArrayDeque<>(List.of(new Summand(terms, factor)));
        while (!pending.isEmpty()) {
            Summand next = pending.pop();
            // A value that is met again is taken whole, so that shared parts cannot multiply.
            List<Summand> parts = next.terms().form == Form.JOIN || holdingSums.remove(next.terms())
                    ? parts(next.terms(), next.factor(), holdingSums)
                    : List.of();
            if (parts.isEmpty()) {
                summands.add(next);
            }
            for (int i = parts.size() - 1; i >= 0; i--) {
                pending.push(parts.get(i));
            }
        }
        return summands;
    }

    private static boolean holdsAny(Var var, Set<Var> some) {
        for (Var operand : var.operands) {
            if (some.contains(operand)) {
                return true;
            }
        }
        return false;
    }

    /** None if it does not come apart. */
    private static List<Summand> parts(Var var, Var factor, Set<Var> holdingSums) {
        Var[] operands = var.operands;
        List<Summand> parts = new ArrayList<>();
        if (var.form == Form.JOIN || var.is(Form.REDUCTION, Op.ADD) || var.is(Form.ELEMENTWISE, Op.ADD)) {
            for (Var operand : operands) {
                parts.add(new Summand(operand, factor));
            }
        } else if (var.is(Form.ELEMENTWISE, Op.SUBTRACT)) {
            parts.add(new Summand(operands[0], factor));
            parts.add(new Summand(operands[1], factor.negate()));
        } else if (var.is(Form.ELEMENTWISE, Op.NEGATE)) {
            parts.add(new Summand(operands[0], factor.negate()));
        } else if (var.is(Form.ELEMENTWISE, Op.DIVIDE) && holdingSums.contains(operands[0])) {
            parts.add(new Summand(operands[0], factor.over(operands[1])));
        } else if (var.is(Form.ELEMENTWISE, Op.MULTIPLY)) {
            int sum = holdingSums.contains(operands[0]) ? 0 : 1;
            parts.add(new Summand(operands[sum], operands[1 - sum].times(factor)));
        }
        return parts;
    }

    static List<Summand> of(Var terms) {
        return of(terms, ONE);
    }
}
