package io.mcmc.sampling;

import io.mcmc.api.BatchDensity;
import io.mcmc.api.Coordinates;
import io.mcmc.api.Gradient;
import io.mcmc.api.OwnStart;
import io.mcmc.api.Quantity;
import io.mcmc.api.SingleMode;
import io.mcmc.api.Support;
import io.mcmc.api.Target;
import io.mcmc.sampling.geometry.Densities;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A target in coordinates without bounds, one parameter at a time, with the origin at its start if it has one. */
public sealed class Unconstrained implements Coordinates, BatchDensity, SingleMode {
    private final Target target;
    final Support[] supports;
    final double[] origin;

    /** The places of the parameters that have a bound. The others need no map, and are most in most models. */
    final int[] bounded;

    /** A value of greater size has run away. It follows the start, so that the data's units do not matter. */
    private final double[] largest;

    private Unconstrained(Target target) {
        this.target = target;
        List<Quantity> parameters = target.parameters();
        supports = new Support[parameters.size()];
        origin = target instanceof OwnStart guided ? guided.start().clone() : new double[supports.length];
        largest = new double[supports.length];
        for (int i = 0; i < supports.length; i++) {
            supports[i] = parameters.get(i).support();
            boolean guessed = target instanceof OwnStart && supports[i].contains(origin[i]);
            largest[i] = Math.min(1e290, 1e100 * Math.max(1, guessed ? Math.abs(origin[i]) : 0));
            origin[i] = guessed ? Bounds.coordinate(supports[i], origin[i]) : 0;
        }
        bounded = IntStream.range(0, supports.length)
                .filter(i -> !supports[i].isReal())
                .toArray();
    }

    /** The coordinates, which have a {@link Gradient} if the target has. */
    public static Unconstrained of(Target target) {
        return target instanceof Gradient gradient ? new Differentiable(target, gradient) : new Unconstrained(target);
    }

    List<Quantity> parameters() {
        return target.parameters();
    }

    @Override
    public int dimension() {
        return supports.length;
    }

    @Override
    public void toParameters(double[] point, double[] values) {
        for (int i = 0; i < supports.length; i++) {
            values[i] = origin[i] + point[i];
        }
        for (int i : bounded) {
            values[i] = Bounds.value(supports[i], values[i]);
        }
    }

    @Override
    public void toPoint(double[] values, double[] point) {
        for (int i = 0; i < supports.length; i++) {
            point[i] = Bounds.coordinate(supports[i], values[i]) - origin[i];
        }
    }

    /** Writes the values and returns the log Jacobian, or negative infinity if one has rounded onto its bound. */
    final double transform(double[] point, double[] values) {
        toParameters(point, values);
        for (int i = 0; i < supports.length; i++) {
            if (!Double.isFinite(values[i])) {
                return Double.NEGATIVE_INFINITY;
            }
        }
        double logJacobian = 0;
        for (int i : bounded) {
            if (!supports[i].contains(values[i])) {
                return Double.NEGATIVE_INFINITY;
            }
            logJacobian += Bounds.logJacobian(supports[i], origin[i] + point[i]);
        }
        return logJacobian;
    }

    @Override
    public double logDensity(double[] point) {
        double[] values = new double[supports.length];
        double logJacobian = transform(point, values);
        return Double.isFinite(logJacobian) ? logJacobian + target.logDensity(values) : logJacobian;
    }

    @Override
    public void logDensities(double[][] points, int count, double[] logDensities) {
        double[][] inside = new double[count][supports.length];
        int kept = 0;
        for (int i = 0; i < count; i++) {
            logDensities[i] = transform(points[i], inside[kept]);
            kept += Double.isFinite(logDensities[i]) ? 1 : 0;
        }
        double[] values = new double[kept];
        Densities.at(target, inside, kept, values);
        for (int i = count - 1; i >= 0; i--) {
            if (Double.isFinite(logDensities[i])) {
                logDensities[i] += values[--kept];
            }
        }
    }

    @Override
    public boolean hasSingleMode() {
        return target instanceof SingleMode single && single.hasSingleMode();
    }

    /**
     * The first parameter whose value is near the end of what doubles can hold, if any. Rounding walls such a chain in,
     * so that it could seem to converge on an improper density.
     */
    Optional<String> atLimit(double[] values) {
        for (int i = 0; i < supports.length; i++) {
            double room = Math.min(values[i] - supports[i].lower(), supports[i].upper() - values[i]);
            if (Math.abs(values[i]) > largest[i] || room < 1e-290 || room < 16 * Math.ulp(values[i])) {
                return Optional.of(target.parameters().get(i).name());
            }
        }
        return Optional.empty();
    }

    private static final class Differentiable extends Unconstrained implements Gradient {
        private final Gradient differentiable;

        Differentiable(Target target, Gradient differentiable) {
            super(target);
            this.differentiable = differentiable;
        }

        @Override
        public double logDensity(double[] point, double[] gradient) {
            double[] values = new double[supports.length];
            double logJacobian = transform(point, values);
            if (!Double.isFinite(logJacobian)) {
                return logJacobian;
            }
            double logDensity = differentiable.logDensity(values, gradient);
            for (int i : bounded) {
                gradient[i] = Bounds.slope(supports[i], origin[i] + point[i], gradient[i]);
            }
            return logJacobian + logDensity;
        }
    }
}
