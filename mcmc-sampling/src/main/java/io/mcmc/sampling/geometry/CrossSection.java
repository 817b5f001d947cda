package io.mcmc.sampling.geometry;

import io.mcmc.api.Density;
import io.mcmc.math.linalg.Matrices;
import java.util.Arrays;

/**
 * The top of a density with one coordinate held, and its widths there along the others. Height times widths estimates
 * that coordinate's marginal density, so a ridge that narrows as it goes, or the neck of a funnel, counts for little.
 *
 * @param widths 0 for the coordinate that is held
 */
record CrossSection(double[] point, double[] widths, double logMass) {
    private static final double WIDEST = 1e120;
    private static final double NARROWEST = 1e-300;
    private static final int BISECTIONS = 9;

    /** The share of each coordinate by which a point is moved to see whether rounding rules the density. */
    private static final double JITTER = 1e-12;

    /** Climbs along every coordinate but the held one, until a step gains less than the tolerance. */
    static Summit climb(Density density, double[] start, double[] widths, double tolerance) {
        return Summit.climb(density, Ellipse.diagonal(start, widths), tolerance);
    }

    /** Measures the section through a point, given a guess at the widths. */
    static CrossSection through(Density density, double[] point, double[] guess) {
        double top = Densities.at(density, point);
        double[] widths = new double[point.length];
        double[] corner = point.clone();
        double logMass = top;
        for (int i = 0; i < point.length; i++) {
            if (guess[i] > 0) {
                double up = reach(density, point, top, i, guess[i] / 2);
                double down = reach(density, point, top, i, -guess[i] / 2);
                widths[i] = up - down;
                corner[i] += (up > -down / 2 ? up : down) / point.length;
                logMass += Math.log(widths[i]);
            }
        }
        // A section shaped like a cross is wide along each axis and empty between them.
        return new CrossSection(point, widths, logMass + Math.min(0, Densities.at(density, corner) - top + 1));
    }

    /** The signed distance along an axis at which the log density has fallen by 1. */
    private static double reach(Density density, double[] point, double top, int axis, double guess) {
        double[] moved = point.clone();
        double inside = 0;
        double outside = Double.POSITIVE_INFINITY;
        double distance = Math.abs(guess);
        double factor = 2;
        while (outside > inside * (1 + Math.scalb(1.0, -BISECTIONS)) && distance < WIDEST && distance > NARROWEST) {
            moved[axis] = point[axis] + Math.copySign(distance, guess);
            if (Densities.at(density, moved) > top - 1) {
                inside = distance;
            } else {
                outside = distance;
            }
            if (inside == 0) {
                distance /= factor;
            } else {
                distance = Double.isFinite(outside) ? Math.sqrt(inside) * Math.sqrt(outside) : distance * factor;
            }
            factor = Math.min(1e10, factor * factor);
        }
        return Math.copySign(Math.max(NARROWEST, Math.min(WIDEST, distance)), guess);
    }

    /** Whether the density at a point means anything: far out, sums cancel and ridges grow thinner than rounding. */
    static boolean isResolved(Density density, double[] point) {
        double value = Densities.at(density, point);
        boolean resolved = Math.abs(value) < 1 / JITTER;
        for (int trial = 1; trial <= 4 && resolved; trial++) {
            double[] jitter = new double[point.length];
            int turn = trial;
            Arrays.setAll(jitter, i -> point[i] * Math.sin(turn * (1 + 2.0 * i)));
            double change = Densities.at(density, Matrices.plus(point, JITTER, jitter)) - value;
            resolved = Double.isInfinite(change) || Math.abs(change) < 0.1;
        }
        return resolved;
    }
}
