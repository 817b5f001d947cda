package io.mcmc.sampling.move;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Svd;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.RunningMoments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the few directions in which a diagonal metric is far out, from one window's draws and gradients (Seyboldt,
 * Carlson and Carpenter 2026). They are sought in the space that those span. Each direction's scale is then measured on
 * draws that took no part in finding it, so noise cannot pass for a correlation.
 */
final class StretchFit {
    /** With fewer draws, too few are left to measure the scales. */
    private static final int FEWEST_DRAWS = 40;

    private static final int MOST_DRAWS = 160;

    /** Bounds a chain's memory at 32 MB. */
    private static final int MOST_VALUES = 2_000_000;

    private static final int LARGEST_RANK = 32;

    /** What an axis adds to the cost of a leapfrog step, as measured on the cheapest of densities. */
    private static final double AXIS_COST = 0.07;

    /** A variance that is out by less than this factor is left alone, as in the paper. */
    private static final double CUTOFF = 2;

    /** Gives a direction that only the draws or only the gradients reach a finite variance under both. */
    private static final double RIDGE = 1e-5;

    /** The decompositions for n draws cost about as much as this many times n³ coordinates of a leapfrog step. */
    private static final double COST = 60;

    private final List<double[]> draws = new ArrayList<>();
    private final List<double[]> gradients = new ArrayList<>();
    private final int room;
    private final int window;
    private int seen;

    private record Axis(double[] direction, double logVariance) {}

    StretchFit(int dimension, int window) {
        this.window = window;
        int most = Math.min(window, Math.min(MOST_DRAWS, MOST_VALUES / dimension));
        room = most < FEWEST_DRAWS ? 0 : most;
    }

    /** Keeps an even spread of the window's draws, which must not change afterwards. */
    void observe(double[] draw, double[] gradient) {
        if ((long) ++seen * room >= (draws.size() + 1L) * window) {
            draws.add(draw);
            gradients.add(gradient);
        }
    }

    /**
     * The stretch within a frame, which is given in the coordinates of the draws.
     *
     * @param leapfrogs the window's, whose cost the fit keeps within
     */
    Stretch within(Ellipse frame, long leapfrogs) {
        int dimension = frame.dimension();
        if (draws.size() < FEWEST_DRAWS) {
            return Stretch.NONE;
        }
        double[][] z = draws.stream().map(frame::standardise).toArray(double[][]::new);
        double[][] slopes = new double[z.length][dimension];
        for (int i = 0; i < z.length; i++) {
            frame.standardiseGradient(gradients.get(i), slopes[i]);
        }
        int heldOut = z.length - z.length / 4;
        int used = (int) Math.min(heldOut, Math.cbrt((double) leapfrogs * dimension / COST));
        List<Axis> axes = new ArrayList<>();
        for (double[] direction : directions(spread(z, used, heldOut), spread(slopes, used, heldOut))) {
            double ratio = varianceAlong(direction, z, heldOut) / varianceAlong(direction, slopes, heldOut);
            Axis axis = new Axis(direction, Math.log(ratio) / 2);
            if (Double.isFinite(axis.logVariance) && Math.abs(axis.logVariance) > Math.log(CUTOFF)) {
                axes.add(axis);
            }
        }
        axes.sort(Comparator.comparingDouble(axis -> -Math.abs(axis.logVariance)));
        List<Axis> kept = axes.subList(0, rank(axes));
        return new Stretch(
                kept.stream().map(Axis::direction).toArray(double[][]::new),
                kept.stream()
                        .mapToDouble(axis -> Math.exp(axis.logVariance / 2))
                        .toArray());
    }

    /** How many of the axes, most extreme first, repay their cost. Steps go as the ratio of the extreme scales left. */
    private static int rank(List<Axis> axes) {
        double widest = 0;
        double narrowest = 0;
        double leastCost = Double.POSITIVE_INFINITY;
        int best = 0;
        for (int rank = axes.size(); rank >= 0; rank--) {
            if (rank < axes.size()) {
                widest = Math.max(widest, axes.get(rank).logVariance);
                narrowest = Math.min(narrowest, axes.get(rank).logVariance);
            }
            double cost = Math.exp((widest - narrowest) / 2) * (1 + AXIS_COST * rank);
            if (rank <= LARGEST_RANK && cost < leastCost) {
                leastCost = cost;
                best = rank;
            }
        }
        return best;
    }

    /** So many of the rows before an end, evenly spread, each less their mean. */
    private static double[][] spread(double[][] rows, int count, int end) {
        double[][] chosen = new double[count][];
        double[] mean = new double[rows[0].length];
        for (int i = 0; i < count; i++) {
            chosen[i] = rows[i * end / count];
            Kernels.axpy(1.0 / count, chosen[i], mean, 0, mean.length);
        }
        return Arrays.stream(chosen).map(row -> Matrices.plus(row, -1, mean)).toArray(double[][]::new);
    }

    private static double varianceAlong(double[] direction, double[][] rows, int from) {
        return Moments.variance(Matrices.times(Arrays.copyOfRange(rows, from, rows.length), direction));
    }

    /** The axes of the best metric within the span of draws and gradients, where it is beyond the cutoff. */
    private static List<double[]> directions(double[][] z, double[][] slopes) {
        double[][] basis = basis(z, slopes);
        Optional<double[][]> metric = basis.length == 0
                ? Optional.empty()
                : MetricFit.geometricMean(covarianceIn(basis, z), covarianceIn(basis, slopes));
        List<double[]> directions = new ArrayList<>();
        if (metric.isPresent()) {
            Svd eigen = Svd.ofColumns(metric.get());
            double[][] columns = Matrices.transpose(basis);
            for (int k = 0; k < basis.length; k++) {
                if (Math.abs(Math.log(eigen.values()[k])) > Math.log(CUTOFF)) {
                    directions.add(Matrices.times(columns, eigen.right()[k]));
                }
            }
        }
        return directions;
    }

    /** By Gram-Schmidt, twice over to undo rounding. */
    private static double[][] basis(double[][]... sets) {
        List<double[]> basis = new ArrayList<>();
        for (double[][] set : sets) {
            for (double[] vector : set) {
                double[] rest = vector.clone();
                for (int pass = 0; pass < 2; pass++) {
                    basis.forEach(unit -> Kernels.axpy(-Matrices.dot(unit, rest), unit, rest, 0, rest.length));
                }
                double length = Matrices.norm(rest);
                if (length > 1e-8 * Matrices.norm(vector)) {
                    basis.add(Matrices.scaled(1 / length, rest));
                }
            }
        }
        return basis.toArray(double[][]::new);
    }

    private static double[][] covarianceIn(double[][] basis, double[][] rows) {
        RunningMoments moments = new RunningMoments(basis.length, true);
        for (double[] row : rows) {
            moments.add(Matrices.times(basis, row), 1);
        }
        return Matrices.shifted(1, moments.covariance(0), RIDGE);
    }
}
