package io.mcmc.models.changepoint.model;

import io.mcmc.api.Draws;
import io.mcmc.api.Quantity;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;

/** For each row, the events that it starts a regime and that it is in each, worked out only when they are asked for. */
final class BreakEvents {
    private final Timeline timeline;
    private final int regimes;
    private final Draws shape;
    private final List<int[]> paths;

    /**
     * For the paths of some draws, chain after chain.
     *
     * @param regimes how many have an event at each row; 0 if their number varies
     */
    BreakEvents(Timeline timeline, int regimes, Draws shape, List<int[]> paths) {
        this.timeline = timeline;
        this.regimes = regimes;
        this.shape = shape;
        this.paths = paths;
    }

    Draws draws() {
        return shape.computed(quantities(), this::values);
    }

    private List<Quantity> quantities() {
        return new AbstractList<>() {
            @Override
            public Quantity get(int index) {
                String label = timeline.label(index % timeline.rows());
                int regime = index / timeline.rows();
                return Quantity.event(
                        regime == 0 ? "break_prob[" + label + "]" : "regime_prob[" + label + "," + regime + "]");
            }

            @Override
            public int size() {
                return timeline.rows() * (1 + regimes);
            }
        };
    }

    private double[][] values(int quantity) {
        int row = quantity % timeline.rows();
        int regime = quantity / timeline.rows();
        double[][] values = new double[shape.chains()][];
        int draw = 0;
        for (int chain = 0; chain < values.length; chain++) {
            values[chain] = new double[shape.length(chain)];
            for (int i = 0; i < values[chain].length; i++) {
                int[] path = paths.get(draw++);
                boolean happens = regime == 0
                        ? row > 0 && Arrays.binarySearch(path, row) >= 0
                        : path[regime - 1] <= row && row < path[regime];
                values[chain][i] = happens ? 1 : 0;
            }
        }
        return values;
    }
}
