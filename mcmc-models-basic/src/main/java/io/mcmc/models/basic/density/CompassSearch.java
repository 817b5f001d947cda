package io.mcmc.models.basic.density;

import io.mcmc.api.Density;
import java.util.BitSet;

/**
 * Climbs by steps along the axes, each of which doubles when it gains and shrinks when it does not. It needs no
 * gradient or scale, and so goes right up to a bound, a kink or a pole.
 */
record CompassSearch(Box box, Density logFunction) {
    /** Enough for a step to cross the whole range of doubles. */
    private static final int MOST_SWEEPS = 1200;

    /** The height at a point; outside the box, or where it is undefined, negative infinity. */
    double at(double[] point) {
        double value = box.contains(point) ? logFunction.logDensity(point) : Double.NaN;
        return Double.isNaN(value) ? Double.NEGATIVE_INFINITY : value;
    }

    double[] climb(double[] start) {
        return climb(start, new BitSet());
    }

    /** Climbs with some axes held still. */
    double[] climb(double[] start, BitSet held) {
        double[] point = start.clone();
        double[] steps = new double[point.length];
        for (int i = 0; i < steps.length; i++) {
            steps[i] = Math.min(box.width(i), Math.max(1, Math.abs(point[i]))) / 16;
        }
        double height = at(point);
        boolean moving = height > Double.NEGATIVE_INFINITY;
        for (int sweep = 0; sweep < MOST_SWEEPS && moving; sweep++) {
            moving = false;
            for (int i = held.nextClearBit(0); i < point.length; i = held.nextClearBit(i + 1)) {
                double from = point[i];
                point[i] = from + steps[i];
                double trial = at(point);
                if (!(trial > height)) {
                    steps[i] = -steps[i];
                    point[i] = from + steps[i];
                    trial = at(point);
                }
                boolean gained = trial > height;
                point[i] = gained ? point[i] : from;
                height = Math.max(height, trial);
                moving |= gained || Math.abs(steps[i]) > Math.ulp(from);
                steps[i] = gained
                        ? 2 * steps[i]
                        : Math.copySign(Math.max(Math.abs(steps[i]) / 3, Math.ulp(from)), steps[i]);
            }
        }
        return point;
    }

    /** About how far along an axis the log falls by a half from a peak; infinite if it does not on both sides. */
    double width(double[] peak, int axis) {
        double floor = at(peak) - 0.5;
        double[] point = peak.clone();
        for (double step = Math.max(Math.ulp(peak[axis]), Double.MIN_NORMAL); step < box.width(axis); step *= 2) {
            point[axis] = peak[axis] + step;
            double after = at(point);
            point[axis] = peak[axis] - step;
            if (Math.max(after, at(point)) < floor) {
                return step;
            }
        }
        return Double.POSITIVE_INFINITY;
    }
}
