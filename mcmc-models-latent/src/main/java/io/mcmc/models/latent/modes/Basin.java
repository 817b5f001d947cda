package io.mcmc.models.latent.modes;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.models.latent.trait.Traits;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.RunningMoments;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** A normal distribution fitted to the loadings and link parameters of the draws about one mode. Immutable. */
final class Basin {
    /** Pilots of one mode differ by about 0.3 sd in each mean, and two bumps nearer than 2 sd make one. */
    private static final double DISTINCT_SDS = 2;

    private final Traits traits;
    private final Gauge gauge;
    private final RunningMoments moments;
    private final Ellipse ellipse;

    private Basin(Traits traits, Gauge gauge, RunningMoments moments, Ellipse ellipse) {
        this.traits = traits;
        this.gauge = gauge;
        this.moments = moments;
        this.ellipse = ellipse;
    }

    /** Fits so many states; empty if they never move. */
    static Optional<Basin> of(Traits traits, Supplier<double[]> states, int count) {
        Gauge gauge = new Gauge(traits, states.get());
        int dimension = gauge.dimension();
        RunningMoments moments = new RunningMoments(dimension, dimension <= Ellipse.LARGEST_DENSE);
        for (int i = 0; i < count; i++) {
            moments.add(gauge.coordinates(states.get()), 1);
        }
        // Correlations are shrunk by as much as they are noise.
        return moments.ellipse(5 + 10.0 * dimension * dimension / count)
                .map(ellipse -> new Basin(traits, gauge, moments, ellipse));
    }

    int dimension() {
        return gauge.dimension();
    }

    /** Whether some states, which are of one chain, are of this mode. */
    boolean holds(List<double[]> states) {
        RunningMoments theirs = new RunningMoments(dimension(), false);
        states.forEach(state -> theirs.add(gauge.coordinates(state), 1));
        double[] gaps = Matrices.plus(theirs.mean(), -1, moments.mean());
        for (int i = 0; i < gaps.length; i++) {
            if (Math.abs(gaps[i]) > DISTINCT_SDS * Math.sqrt((moments.variance(i) + theirs.variance(i)) / 2)) {
                return false;
            }
        }
        return true;
    }

    /** The log density of {@link #draw}, up to a constant that all basins of a posterior share. */
    double logDensity(double[] state) {
        double[] coordinates = gauge.coordinates(state);
        double[] standard = ellipse.standardise(coordinates);
        return -Matrices.dot(standard, standard) / 2 - ellipse.logVolume() - gauge.logVolume(coordinates);
    }

    /** A copy of a state with new loadings and link parameters; empty if these break a constraint. */
    Optional<double[]> draw(double[] state, RandomGenerator random) {
        double[] standard = new double[dimension()];
        Arrays.setAll(standard, i -> random.nextGaussian());
        double[] coordinates = ellipse.pointAt(1, standard);
        double[] candidate = state.clone();
        gauge.place(coordinates, candidate, random);
        boolean allowed = Double.isFinite(gauge.logVolume(coordinates));
        for (int place = traits.layout().loading(0, 0); place < traits.layout().end(); place++) {
            allowed &= traits.prior().allows(place, candidate[place]);
        }
        return allowed ? Optional.of(candidate) : Optional.empty();
    }

    /** The position of the basin that is densest at a state. */
    static int nearest(List<Basin> basins, double[] state) {
        int nearest = 0;
        double highest = Double.NEGATIVE_INFINITY;
        for (int b = 0; b < basins.size(); b++) {
            double density = basins.get(b).logDensity(state);
            if (density > highest) {
                highest = density;
                nearest = b;
            }
        }
        return nearest;
    }
}
