package io.mcmc.math.autodiff;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Sorts a calculation without recursion, since an author's Java loop may chain any number of operations. */
final class Order {
    private Order() {}

    /** All that some results are made of, each after its operands. What is done already is left out, with its operands. */
    static List<Var> operandsFirst(List<Var> results, Predicate<Var> isDone) {
        List<Var> order = new ArrayList<>();
        Map<Var, Boolean> listed = new HashMap<>();
        Deque<Var> pending = new ArrayDeque<>(results);
        while (!pending.isEmpty()) {
            Var top = pending.element();
            if (isDone.test(top)) {
                pending.pop();
            } else if (listed.putIfAbsent(top, false) == null) {
                for (int i = top.operands.length - 1; i >= 0; i--) {
                    pending.push(top.operands[i]);
                }
            } else if (listed.replace(pending.pop(), false, true)) {
                order.add(top);
            }
        }
        return order;
    }
}
