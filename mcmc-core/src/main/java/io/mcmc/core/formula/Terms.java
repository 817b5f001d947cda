package io.mcmc.core.formula;

import io.mcmc.math.expression.Expression;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;

/**
 * A sum of terms, with every operator multiplied out.
 *
 * @param variables in order of first appearance, including any that were removed again
 * @param terms each is the ascending indices of its variables; those with the fewest come first
 */
record Terms(List<Expression> variables, List<List<Integer>> terms, boolean intercept) {
    /** The variables that stand in some term. */
    List<Expression> inUse() {
        BitSet used = new BitSet();
        for (List<Integer> term : terms) {
            for (int variable : term) {
                used.set(variable);
            }
        }
        List<Expression> inUse = new ArrayList<>();
        for (int variable = used.nextSetBit(0); variable >= 0; variable = used.nextSetBit(variable + 1)) {
            inUse.add(variables.get(variable));
        }
        return inUse;
    }

    List<Expression> variablesOf(List<Integer> term) {
        List<Expression> of = new ArrayList<>();
        for (int variable : term) {
            of.add(variables.get(variable));
        }
        return of;
    }

    /** The term as R labels it: {@code a:log(b)}. */
    String label(List<Integer> term) {
        StringJoiner label = new StringJoiner(":");
        for (int variable : term) {
            label.add(variables.get(variable).deparse());
        }
        return label.toString();
    }
}
