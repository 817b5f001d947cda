package io.mcmc.sampling.geometry;

import io.mcmc.api.Density;
import io.mcmc.api.Gradient;
import io.mcmc.math.linalg.Matrices;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a limited-memory BFGS climb ended (Nocedal and Wright, <i>Numerical Optimization</i>, algorithm 7.5).
 *
 * @param settled whether it stopped rising before it ran out of steps
 */
record Summit(double[] point, double logDensity, boolean settled) {
    private static final int MEMORY = 12;
    private static final int MOST_STEPS = 500;

    /** Climbs from the frame's centre, taking its shape as the first guess at the curvature. */
    static Summit climb(Density density, Ellipse frame) {
        return climb(density, frame, 1e-8);
    }

    /** Stops once two steps running each gain less than the tolerance. */
    static Summit climb(Density density, Ellipse frame, double tolerance) {
        Gradient standard = new Standardised(density, frame);
        Place here = Place.at(standard, new double[frame.dimension()]);
        List<Secant> history = new ArrayList<>();
        int idle = 0;
        for (int steps = 0; steps < MOST_STEPS && idle < 2; steps++) {
            Interruption.check();
            Place next = search(standard, here, direction(here.gradient, history));
            boolean gained = next.value - here.value > tolerance + 1e-14 * Math.abs(here.value);
            idle = gained ? 0 : idle + 1;
            Secant secant = new Secant(
                    Matrices.plus(next.point, -1, here.point), Matrices.plus(here.gradient, -1, next.gradient));
            if (!gained) {
                history.clear();
            } else if (secant.curvature() > 0) {
                history.add(0, secant);
                history.subList(Math.min(MEMORY, history.size()), history.size())
                        .clear();
            }
            here = next;
        }
        return new Summit(frame.pointAt(1, here.point), here.value, idle == 2);
    }

    private static double[] direction(double[] gradient, List<Secant> newestFirst) {
        if (newestFirst.isEmpty()) {
            return Matrices.scaled(1 / Math.max(1, Matrices.norm(gradient)), gradient);
        }
        double[] direction = gradient;
        double[] shares = new double[newestFirst.size()];
        for (int i = 0; i < shares.length; i++) {
            Secant secant = newestFirst.get(i);
            shares[i] = Matrices.dot(secant.step, direction) / secant.curvature();
            direction = Matrices.plus(direction, -shares[i], secant.change);
        }
        Secant newest = newestFirst.get(0);
        direction = Matrices.scaled(newest.curvature() / Matrices.dot(newest.change, newest.change), direction);
        for (int i = shares.length - 1; i >= 0; i--) {
            Secant secant = newestFirst.get(i);
            double back = Matrices.dot(secant.change, direction) / secant.curvature();
            direction = Matrices.plus(direction, shares[i] - back, secant.step);
        }
        return direction;
    }

    /** Doubles and bisects a step until it meets the weak Wolfe conditions, which also suit a density with kinks. */
    private static Place search(Gradient density, Place from, double[] direction) {
        double slope = Matrices.dot(from.gradient, direction);
        Place best = from;
        double low = 0;
        double high = Double.POSITIVE_INFINITY;
        double length = 1;
        for (int tries = 0; tries < 50 && slope * (high - low) > 1e-12; tries++) {
            Place trial = Place.at(density, Matrices.plus(from.point, length, direction));
            if (trial.value >= from.value + 1e-4 * length * slope) {
                best = trial;
                if (!(Matrices.dot(trial.gradient, direction) > 0.9 * slope)) {
                    break;
                }
                low = length;
            } else {
                high = length;
            }
            length = Double.isFinite(high) ? (low + high) / 2 : 2 * length;
        }
        return best;
    }

    private record Place(double[] point, double value, double[] gradient) {
        static Place at(Gradient density, double[] point) {
            double[] gradient = new double[point.length];
            return new Place(point, density.logDensity(point, gradient), gradient);
        }
    }

    private record Secant(double[] step, double[] change) {
        double curvature() {
            return Matrices.dot(step, change);
        }
    }
}
