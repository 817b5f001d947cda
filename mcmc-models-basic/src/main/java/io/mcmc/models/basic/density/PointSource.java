package io.mcmc.models.basic.density;

import io.mcmc.api.Density;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.independence.Mixture;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** A normalised distribution over a box's coordinates, from which some of an integral's points come. */
record PointSource(Function<RandomGenerator, double[]> sampler, Density density) {
    /** The box's own points. */
    static PointSource of(Box box) {
        return new PointSource(random -> box.coordinates(box.draw(random)), box::logDensityOfDraw);
    }

    static PointSource of(Mixture mixture) {
        return new PointSource(mixture::draw, mixture);
    }

    /**
     * Points whose distance from a centre is uniform on the log scale, which suits any power of that distance.
     *
     * @param rounding how much nearer than the nearest a point may be rounded; it must still have its density
     */
    static PointSource ofAllScales(Ellipse shape, double nearest, double furthest, double rounding) {
        int dimension = shape.dimension();
        double range = Math.log(furthest) - Math.log(nearest);
        double logConstant = -Math.log(range) - logSphere(dimension) - shape.logVolume();
        return new PointSource(
                random -> {
                    double[] direction = Densities.noise(dimension, random);
                    double distance = nearest * Math.exp(range * random.nextDouble());
                    return shape.pointAt(distance / Matrices.norm(direction), direction);
                },
                coordinates -> {
                    double distance = Matrices.norm(shape.standardise(coordinates));
                    return distance < nearest - rounding || distance > furthest
                            ? Double.NEGATIVE_INFINITY
                            : logConstant - dimension * Math.log(distance);
                });
    }

    /** The log of the unit sphere's area. */
    private static double logSphere(int dimension) {
        if (dimension <= 2) {
            return Math.log(dimension == 1 ? 2 : 2 * Math.PI);
        }
        return Math.log(2 * Math.PI / (dimension - 2)) + logSphere(dimension - 2);
    }
}
