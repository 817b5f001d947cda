package io.mcmc.models.latent.align;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Svd;
import java.util.Arrays;
import java.util.Comparator;

/** The orthogonal maps that alignment is made of. */
final class Orthogonal {
    private static final double TOLERANCE = 1e-8;
    private static final int MOST_SWEEPS = 1000;

    private Orthogonal() {}

    /** Replaces a square matrix U D V' by the nearest orthogonal one, U V', which may be a reflection. */
    static void makeNearest(double[][] m) {
        if (m.length == 1) {
            m[0][0] = m[0][0] < 0 ? -1 : 1;
        } else if (m.length == 2) {
            double handedness = m[0][0] * m[1][1] < m[0][1] * m[1][0] ? -1 : 1;
            double cosine = m[0][0] + handedness * m[1][1];
            double sine = m[0][1] - handedness * m[1][0];
            double length = Math.sqrt(cosine * cosine + sine * sine);
            m[0][0] = length > 0 ? cosine / length : 1;
            m[0][1] = length > 0 ? sine / length : 0;
            m[1][0] = -handedness * m[0][1];
            m[1][1] = handedness * m[0][0];
        } else {
            double[][] right = Svd.ofColumns(Matrices.transpose(m)).right();
            double[][] left = new double[m.length][];
            for (int rank = 0; rank < m.length; rank++) {
                left[rank] = nextUnit(Matrices.times(m, right[rank]), left, rank);
            }
            System.arraycopy(Matrices.times(Matrices.transpose(left), right), 0, m, 0, m.length);
        }
    }

    /** The unit vector along what earlier ones leave of a direction; any that is orthogonal to them if they leave none. */
    private static double[] nextUnit(double[] direction, double[][] earlier, int count) {
        double[] candidate = direction;
        for (int axis = 0; ; axis++) {
            double before = Matrices.norm(candidate);
            for (int i = 0; i < count; i++) {
                candidate = Matrices.plus(candidate, -Matrices.dot(candidate, earlier[i]), earlier[i]);
            }
            double length = Matrices.norm(candidate);
            if (length > 1e-4 * before || axis == direction.length) {
                return Matrices.scaled(1 / length, candidate);
            }
            candidate = Matrices.identity(direction.length)[axis];
        }
    }

    /**
     * Turns factors, each given as its loadings, to the maximum of the varimax criterion without Kaiser's normalisation.
     * They are then ordered by falling sum of squares, and signed so that their cubes have a positive sum.
     */
    static void simplify(double[][] factors) {
        double largest = 1;
        for (int sweep = 0; sweep < MOST_SWEEPS && largest >= TOLERANCE; sweep++) {
            largest = 0;
            for (int k = 0; k < factors.length; k++) {
                for (int l = k + 1; l < factors.length; l++) {
                    largest = Math.max(largest, Math.abs(turn(factors[k], factors[l])));
                }
            }
        }
        Arrays.sort(factors, Comparator.comparingDouble(factor -> -Matrices.dot(factor, factor)));
        for (int k = 0; k < factors.length; k++) {
            if (cubes(factors[k]) < 0) {
                factors[k] = Matrices.scaled(-1, factors[k]);
            }
        }
    }

    static double cubes(double[] factor) {
        return Arrays.stream(factor).map(x -> x * x * x).sum();
    }

    /** The factors, rotated or reflected to lie nearest to others. */
    static double[][] turnedTo(double[][] factors, double[][] others) {
        double[][] map = Matrices.times(others, Matrices.transpose(factors));
        makeNearest(map);
        return Matrices.times(map, factors);
    }

    /** The factors in the order and with the signs of others, matching the most alike first. */
    static double[][] matchedTo(double[][] factors, double[][] others) {
        double[][] products = Matrices.times(others, Matrices.transpose(factors));
        double[][] matched = new double[factors.length][];
        boolean[] taken = new boolean[factors.length];
        for (int round = 0; round < factors.length; round++) {
            int to = -1;
            int from = -1;
            for (int k = 0; k < factors.length; k++) {
                for (int l = 0; l < factors.length; l++) {
                    if (matched[k] == null
                            && !taken[l]
                            && (to < 0 || Math.abs(products[k][l]) > Math.abs(products[to][from]))) {
                        to = k;
                        from = l;
                    }
                }
            }
            matched[to] = Matrices.scaled(products[to][from] < 0 ? -1 : 1, factors[from]);
            taken[from] = true;
        }
        return matched;
    }

    /** The angle by which two factors must turn to maximise the varimax criterion (Kaiser 1958). */
    static double varimaxAngle(double[] x, double[] y) {
        double sumU = 0;
        double sumV = 0;
        double squares = 0;
        double products = 0;
        for (int j = 0; j < x.length; j++) {
            double u = x[j] * x[j] - y[j] * y[j];
            double v = 2 * x[j] * y[j];
            sumU += u;
            sumV += v;
            squares += u * u - v * v;
            products += 2 * u * v;
        }
        return Math.atan2(products - 2 * sumU * sumV / x.length, squares - (sumU * sumU - sumV * sumV) / x.length) / 4;
    }

    /** Turns two factors by their best angle, and returns it. */
    private static double turn(double[] x, double[] y) {
        double angle = varimaxAngle(x, y);
        double cosine = Math.cos(angle);
        double sine = Math.sin(angle);
        for (int j = 0; j < x.length; j++) {
            double turned = cosine * x[j] + sine * y[j];
            y[j] = cosine * y[j] - sine * x[j];
            x[j] = turned;
        }
        return angle;
    }
}
