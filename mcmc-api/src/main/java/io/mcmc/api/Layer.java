package io.mcmc.api;

import java.util.Arrays;
import java.util.List;

/**
 * Marks of one kind and style in a {@link Figure}. A layer's arrays have equal lengths and are not copied. A NaN leaves
 * a gap, and an infinite coordinate reaches the panel's edge.
 */
public sealed interface Layer {
    Style style();

    /** Points joined in the order given. */
    record Line(Style style, double[] x, double[] y) implements Layer {}

    /** The area between two curves, such as a credible band. */
    record Band(Style style, double[] x, double[] lower, double[] upper) implements Layer {}

    /** Dots, with a name beside each if {@code names} is not empty. A name that would overlap another is left out. */
    record Points(Style style, double[] x, double[] y, List<String> names) implements Layer {
        public Points(Style style, double[] x, double[] y) {
            this(style, x, y, List.of());
        }
    }

    /** Separate strokes from (x0, y0) to (x1, y1), such as intervals. */
    record Segments(Style style, double[] x0, double[] y0, double[] x1, double[] y1) implements Layer {}

    /** Filled rectangles with opposite corners (x0, y0) and (x1, y1), such as bars or the quadrants of a panel. */
    record Boxes(Style style, double[] x0, double[] y0, double[] x1, double[] y1) implements Layer {}

    /** Bars that rise from zero, centred on their positions. */
    static Layer bars(Style style, double[] x, double[] heights, double width) {
        double[] left = Arrays.stream(x).map(centre -> centre - width / 2).toArray();
        double[] right = Arrays.stream(x).map(centre -> centre + width / 2).toArray();
        return new Boxes(style, left, new double[x.length], right, heights);
    }

    /** A line across the whole panel at a height. */
    static Layer horizontal(Style style, double y) {
        return new Line(style, new double[] {Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY}, new double[] {y, y});
    }

    /** A line up the whole panel at a position. */
    static Layer vertical(Style style, double x) {
        return new Line(style, new double[] {x, x}, new double[] {Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY});
    }
}
