package io.mcmc.math.autodiff;

import io.mcmc.math.graph.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The terms that were added to a log density, taken apart into the distributions that they apply and the rest. */
final class Terms {
    /** A term that is no plain sum of distributions. */
    record Other(String name, Var value) {}

    private record Part(Var var, List<Loop> loops, double copies) {}

    private final List<Statement> statements = new ArrayList<>();
    private final List<Other> others = new ArrayList<>();
    private double constant;

    /** Takes a term apart without recursion, since an author's Java loop may chain any number of sums. */
    void add(String name, Var term) {
        int before = others.size();
        Set<Var> opened = new HashSet<>();
        Deque<Part> pending = new ArrayDeque<>(List.of(new Part(term, List.of(), 1)));
        while (!pending.isEmpty()) {
            Part part = pending.pop();
            Var var = part.var();
            Var.Applied applied = var.applied;
            if (var.isConstant() && Double.isFinite(var.sum().values()[0])) {
                constant += part.copies() * var.sum().values()[0];
            } else if (applied != null) {
                String label = name + " (" + applied.distribution().name() + ")";
                statements.add(new Statement(
                        label, applied.distribution(), part.loops(), applied.variate(), var, new BitSet()));
            } else if (isSum(var) && opened.add(var)) {
                open(part, pending);
            } else {
                Var whole = var;
                for (Loop loop : part.loops()) {
                    whole = Var.over(loop, whole);
                }
                others.add(new Other(name, whole));
            }
        }
        if (others.size() > before + 1) {
            List<Other> own = others.subList(before, others.size());
            Var joined = Var.join(own.stream().map(Other::value).toArray(Var[]::new));
            own.clear();
            others.add(new Other(name, joined));
        }
    }

    private static boolean isSum(Var var) {
        if (!var.is(Form.ELEMENTWISE, Op.ADD)) {
            return var.form == Form.JOIN || var.form == Form.EACH || var.is(Form.REDUCTION, Op.ADD);
        }
        for (Var operand : var.operands) {
            if (operand.size() != var.size() && !operand.isConstant()) {
                return false;
            }
        }
        return true;
    }

    private static void open(Part part, Deque<Part> pending) {
        Var var = part.var();
        List<Loop> loops = part.loops();
        double copies = part.copies();
        if (var.form == Form.EACH) {
            loops = new ArrayList<>(loops);
            loops.add(0, var.payload(Loop.class));
            copies *= loops.get(0).to;
        }
        for (int i = var.operands.length - 1; i >= 0; i--) {
            boolean repeated = var.form == Form.ELEMENTWISE && var.operands[i].size() == 1;
            pending.push(new Part(var.operands[i], loops, repeated ? copies * var.size() : copies));
        }
    }

    void add(Statement statement) {
        statements.add(statement);
    }

    List<Statement> statements() {
        return statements;
    }

    List<Other> others() {
        return others;
    }

    /** Whether all that depends on a parameter is a distribution of a parameter. */
    boolean areAllPriors() {
        return others.isEmpty() && statements.stream().allMatch(each -> Dependence.isSelection(each.variate()));
    }

    /** The sum of the parts that depend on no parameter. */
    double constant() {
        return constant;
    }
}
