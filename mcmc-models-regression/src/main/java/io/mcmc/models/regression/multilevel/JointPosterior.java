package io.mcmc.models.regression.multilevel;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Gradient;
import io.mcmc.api.SingleMode;
import io.mcmc.sampling.geometry.Ellipse;
import java.util.Arrays;

/**
 * A grouped regression's whole posterior, in coordinates in which it is near a standard normal.
 *
 * @param shape standardises the leading coordinates, which are all but the effects'
 */
record JointPosterior(Coordinates posterior, Standardised groups, Ellipse shape, boolean hasSingleMode)
        implements Coordinates, Gradient, SingleMode {
    private double[] inner(double[] point) {
        double[] inner = point.clone();
        System.arraycopy(shape.pointAt(1, Arrays.copyOf(point, shape.dimension())), 0, inner, 0, shape.dimension());
        return inner;
    }

    @Override
    public int dimension() {
        return posterior.dimension();
    }

    @Override
    public double logDensity(double[] point) {
        return posterior.logDensity(inner(point)) + shape.logVolume();
    }

    @Override
    public double logDensity(double[] point, double[] gradient) {
        double value = ((Gradient) posterior).logDensity(inner(point), gradient);
        double[] leading = new double[shape.dimension()];
        shape.standardiseGradient(gradient, leading);
        System.arraycopy(leading, 0, gradient, 0, leading.length);
        return value + shape.logVolume();
    }

    @Override
    public void toParameters(double[] point, double[] values) {
        posterior.toParameters(inner(point), values);
        groups.toValues(values);
    }

    @Override
    public void toPoint(double[] values, double[] point) {
        double[] mixed = Arrays.copyOf(values, dimension());
        groups.toCoordinates(mixed);
        posterior.toPoint(mixed, point);
        System.arraycopy(shape.standardise(Arrays.copyOf(point, shape.dimension())), 0, point, 0, shape.dimension());
    }
}
