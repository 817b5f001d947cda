package io.mcmc.core.chain;

import io.mcmc.api.Transition;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The figures of the transitions of one block of draws. It takes no room until there is one. */
final class TransitionBlock {
    private final int room;
    private double @Nullable [][] columns;

    TransitionBlock(int room) {
        this.room = room;
    }

    void note(int row, Optional<Transition> transition) {
        if (transition.isPresent()) {
            double[][] figures = columns();
            figures[Transition.DIVERGENT][row] = transition.get().divergent() ? 1 : 0;
            figures[Transition.DEPTH][row] = transition.get().depth();
            figures[Transition.ENERGY][row] = transition.get().energy();
        }
    }

    boolean hasAny() {
        return columns != null;
    }

    /** NaN where nothing was noted. */
    double[][] columns() {
        if (columns == null) {
            columns = new double[Transition.QUANTITIES.size()][room];
            for (double[] column : columns) {
                Arrays.fill(column, Double.NaN);
            }
        }
        return columns;
    }
}
