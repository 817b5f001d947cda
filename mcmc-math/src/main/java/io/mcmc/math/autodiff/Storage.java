package io.mcmc.math.autodiff;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Decides which vectors are stored in arrays. Any other is worked out an element at a time, in the one loop that uses it. */
final class Storage {
    /** Elements are worked out by recursion, so a longer chain of operations is cut by storing a link of it. */
    private static final int LONGEST_CHAIN = 64;

    /** The use of a vector whose elements are wanted in any order, or more than once. */
    private static final Use MANY = new Use(new Object(), 0);

    /** @param loop stands for the loop that works the elements out */
    private record Use(Object loop, int depth) {}

    private Storage() {}

    /**
     * @param order operands first
     * @param results each has a loop of its own
     * @param isHere whether a value can be worked out outside the loops that are still to be entered
     */
    static Set<Var> of(List<Var> order, List<Var> results, Predicate<Var> isHere) {
        Map<Var, Use> uses = new HashMap<>();
        for (Var result : results) {
            note(uses, result, new Use(new Object(), 0));
        }
        Set<Var> stored = new HashSet<>();
        for (int i = order.size() - 1; i >= 0; i--) {
            Var var = order.get(i);
            Use use = uses.getOrDefault(var, MANY);
            if (var.size() != 1 && isHere.test(var) && isStored(var, use)) {
                stored.add(var);
                use = MANY;
            }
            boolean passes = var.size() != 1 && use.loop() != MANY.loop();
            Use own = passes ? new Use(use.loop(), use.depth() + 1) : new Use(var, 0);
            for (int j = 0; j < var.operands.length; j++) {
                note(uses, var.operands[j], isHere.test(var) && isInOrder(var, j) ? own : MANY);
            }
        }
        return stored;
    }

    private static boolean isStored(Var var, Use use) {
        return switch (var.form) {
            case CONSTANT, INPUT, STATE -> false;
            case JOIN, CALL, RECURRENCE -> true;
            case SLICE -> var.operands[0].form != Form.INPUT && use.depth() > LONGEST_CHAIN;
            default ->
                use.loop() == MANY.loop()
                        || use.depth() > LONGEST_CHAIN
                        || (var.form == Form.EACH && var.operands[0].size() != 1);
        };
    }

    /** Whether each of an operand's elements is used once, as the user's own are worked out. */
    private static boolean isInOrder(Var user, int operand) {
        return switch (user.form) {
            case ELEMENTWISE, JOIN, REDUCTION, CALL -> true;
            case AT -> operand == 1;
            case RECURRENCE -> operand == 0;
            default -> false;
        };
    }

    private static void note(Map<Var, Use> uses, Var var, Use use) {
        Use earlier = uses.getOrDefault(var, use);
        uses.put(var, earlier.loop() != use.loop() ? MANY : earlier.depth() > use.depth() ? earlier : use);
    }
}
