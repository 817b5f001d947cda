package io.mcmc.sampling.move;

import io.mcmc.sampling.geometry.Ellipse;

/** Learns a posterior's shape from draws alone, for the moves that have no gradient. */
final class ShapeAdaptation {
    private final Windows windows;
    private final MetricFit fit;

    /** Adapts over the given number of steps, and then no more. */
    ShapeAdaptation(Ellipse initial, int steps) {
        windows = new Windows(steps);
        fit = new MetricFit(initial, MetricFit.Form.CORRELATED);
    }

    Ellipse shape() {
        return fit.shape();
    }

    /** Notes a draw, and says if the shape has changed. */
    boolean observe(double[] point) {
        if (windows.isOpen()) {
            fit.observe(point, null);
        }
        boolean closed = windows.advance();
        if (closed) {
            fit.close(windows.length(), 0);
        }
        return closed;
    }
}
