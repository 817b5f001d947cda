package io.mcmc.models.changepoint.segment;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * A proposal for a log variance, whose log density is linear between nodes about a posterior sd apart. It is much
 * cheaper to make than a table fit to draw from uncorrected, as there is one for every segment.
 */
final class VarianceGrid {
    private static final double DEPTH = 10;

    /** Beyond the nodes the density falls slowly, so that it covers any tail. */
    private static final double TAIL_LENGTH = 80;

    private static final double TAIL_FALL = 20;

    private double[] nodes = new double[16];
    private double[] heights = new double[16];
    private int count;
    private double top;
    private final double[] cumulative;

    /** A draw, and the log of the proposal's density there. */
    record Point(double value, double logDensity) {}

    /** For a log density whose modes all lie from {@code lowest} to {@code highest}, none narrower than the step. */
    VarianceGrid(DoubleUnaryOperator logDensity, double lowest, double highest, double step) {
        double atLowest = logDensity.applyAsDouble(lowest);
        top = highest > lowest + step ? Math.max(atLowest, logDensity.applyAsDouble(highest)) : atLowest;
        add(lowest, atLowest);
        while (heights[count - 1] > top - DEPTH) {
            double next = nodes[count - 1] - stride(step);
            add(next, logDensity.applyAsDouble(next));
        }
        add(nodes[count - 1] - TAIL_LENGTH, heights[count - 1] - TAIL_FALL);
        reverse(nodes);
        reverse(heights);
        while (nodes[count - 1] < highest || heights[count - 1] > top - DEPTH) {
            double distance = highest - nodes[count - 1];
            double next = nodes[count - 1] + Math.min(stride(step), distance > 0 ? Math.max(step, distance / 2) : 4);
            add(next, logDensity.applyAsDouble(next));
        }
        add(nodes[count - 1] + TAIL_LENGTH, heights[count - 1] - TAIL_FALL);
        cumulative = new double[count];
        double before = Math.exp(heights[0] - top);
        for (int i = 1; i < count; i++) {
            double here = Math.exp(heights[i] - top);
            double rise = heights[i] - heights[i - 1];
            double mean = Math.abs(rise) < 1e-6 ? here : (here - before) / rise;
            cumulative[i] = cumulative[i - 1] + (nodes[i] - nodes[i - 1]) * mean;
            before = here;
        }
    }

    /** Far below the top, longer steps still cannot pass over a peak. */
    private double stride(double step) {
        return Math.min(4, step * Math.max(1, Math.sqrt(top - heights[count - 1]) / 2));
    }

    private void add(double node, double height) {
        if (count == nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * count);
            heights = Arrays.copyOf(heights, 2 * count);
        }
        nodes[count] = node;
        heights[count++] = height;
        top = Math.max(top, height);
    }

    private void reverse(double[] values) {
        for (int i = 0, j = count - 1; i < j; i++, j--) {
            double first = values[i];
            values[i] = values[j];
            values[j] = first;
        }
    }

    double logIntegral() {
        return top + Math.log(cumulative[count - 1]);
    }

    Point quantile(double probability) {
        double target = probability * cumulative[count - 1];
        int i = 1;
        while (cumulative[i] < target || cumulative[i] == 0) {
            i++;
        }
        double mass = (target - cumulative[i - 1]) / (cumulative[i] - cumulative[i - 1]);
        double rise = heights[i] - heights[i - 1];
        double fall = Math.max(1e-9, Math.abs(rise));
        double fromHigher = Math.min(1, -Math.log1p((rise > 0 ? 1 - mass : mass) * Math.expm1(-fall)) / fall);
        double share = rise > 0 ? 1 - fromHigher : fromHigher;
        return new Point(
                nodes[i - 1] + share * (nodes[i] - nodes[i - 1]), heights[i - 1] + share * rise - logIntegral());
    }
}
