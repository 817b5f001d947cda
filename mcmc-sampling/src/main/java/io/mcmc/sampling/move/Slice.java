package io.mcmc.sampling.move;

import io.mcmc.api.Density;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.geometry.Ellipse;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;

/** Slice sampling by stepping out and shrinking (Neal 2003), along each axis of a shape learnt in warm-up. */
public final class Slice implements Move {
    private static final double WIDTH = 3;
    private static final int MOST_WIDTHS = 100;

    private final Density density;
    private final RandomGenerator random;
    private ShapeAdaptation adaptation;
    private Ellipse shape;
    private double logDensity;

    /** Starts from a guess at the posterior's shape. */
    public Slice(Density density, Ellipse guess, RandomGenerator random) {
        this.density = density;
        this.random = random;
        shape = guess;
        adaptation = new ShapeAdaptation(guess, 0);
    }

    /**
     * Moves a point along a line, and returns its new log density.
     *
     * @param direction about one standard deviation long, and chosen without regard to the point
     */
    public static double along(
            Density density, double[] point, double logDensity, double[] direction, RandomGenerator random) {
        double[] last = {logDensity};
        double distance = distance(
                step -> last[0] = Densities.at(density, Matrices.plus(point, step, direction)), logDensity, random);
        if (distance == 0) {
            return logDensity;
        }
        System.arraycopy(Matrices.plus(point, distance, direction), 0, point, 0, point.length);
        return last[0];
    }

    /**
     * One update of a single number, which now stands at 0 and has a standard deviation of about 1.
     *
     * @param logDensity the value of the function at 0
     */
    public static double distance(DoubleUnaryOperator function, double logDensity, RandomGenerator random) {
        double level = logDensity - random.nextExponential();
        double low = -WIDTH * random.nextDouble();
        double high = low + WIDTH;
        int downward = random.nextInt(MOST_WIDTHS);
        for (int i = 0; i < downward && function.applyAsDouble(low) > level; i++) {
            low -= WIDTH;
        }
        for (int i = downward + 1; i < MOST_WIDTHS && function.applyAsDouble(high) > level; i++) {
            high += WIDTH;
        }
        while (high - low > Double.MIN_NORMAL) {
            double distance = low + (high - low) * random.nextDouble();
            if (function.applyAsDouble(distance) >= level) {
                return distance;
            } else if (distance < 0) {
                low = distance;
            } else {
                high = distance;
            }
        }
        return 0;
    }

    @Override
    public int warmUpLength() {
        return Math.min(2000, 400 + 20 * shape.dimension());
    }

    @Override
    public void beginWarmUp(int steps) {
        adaptation = new ShapeAdaptation(shape, steps);
    }

    @Override
    public void refresh(double[] point) {
        logDensity = Densities.at(density, point);
    }

    @Override
    public void step(double[] point) {
        double[] axis = new double[point.length];
        for (int i = 0; i < point.length; i++) {
            double[] direction = new double[point.length];
            axis[i] = 1;
            shape.addStep(1, axis, direction);
            axis[i] = 0;
            logDensity = along(density, point, logDensity, direction, random);
        }
        if (adaptation.observe(point)) {
            shape = adaptation.shape();
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        shape.save(out);
    }

    @Override
    public void restore(DataInput in) throws IOException {
        shape = Ellipse.restore(in, shape.dimension());
    }

    @Override
    public Map<String, Double> statistics() {
        return Map.of();
    }
}
