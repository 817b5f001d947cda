package io.mcmc.sampling.geometry;

import io.mcmc.api.Density;
import io.mcmc.api.SamplingContext;
import io.mcmc.math.linalg.Matrices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the parts of a density that lie about a mode at a larger scale, as a slab lies about a spike. No climb ends in
 * one, since the density falls all the way out. But the mass at each distance, which is the density times a power of the
 * distance, dips and rises again, and a chain crosses that dip as seldom as it does a valley.
 */
final class WiderParts {
    private static final int MOST_FITS = 12;
    private static final int CHECKS = 24;

    /** By how much, in logarithms, the mass must rise after a dip. */
    private static final double RISE = 0.5;

    /** A point is accounted for if its log density is no more than this above a known part's. */
    private static final double EXPLAINED = 2;

    private final Density density;
    private final Ellipse mode;
    private final SamplingContext context;
    private final List<Hump> humps = new ArrayList<>();
    private int rays;

    /** @param round whether it is a hump of the mass in all dimensions, and not only along its ray */
    private record Hump(double[] point, double distance, double logDensity, boolean round) {}

    WiderParts(Density density, Ellipse mode, SamplingContext context) {
        this.density = density;
        this.mode = mode;
        this.context = context;
    }

    /** Takes note of the log densities along a ray, at distances in the mode's standard deviations. */
    void observe(double[][] points, double[] distances, double[] values) {
        rays++;
        for (int power : mode.dimension() == 1 ? new int[] {1} : new int[] {1, mode.dimension()}) {
            double dip = Double.POSITIVE_INFINITY;
            for (int i = 1; i + 1 < values.length && values[i] <= values[i - 1] + RISE; i++) {
                double mass = values[i] + power * Math.log(distances[i]);
                if (mass < values[i - 1] + power * Math.log(distances[i - 1])) {
                    dip = Math.min(dip, mass);
                } else if (mass > dip + RISE && mass >= values[i + 1] + power * Math.log(distances[i + 1])) {
                    humps.add(new Hump(points[i], distances[i], values[i], power == mode.dimension()));
                    dip = mass;
                }
            }
        }
    }

    /** The parts that the known ones do not account for, each as the normal that stands for it. */
    List<Mode> beyond(List<Mode> known) {
        List<Mode> all = new ArrayList<>(known);
        humps.sort(Comparator.comparingDouble(hump -> -hump.logDensity));
        int fits = 0;
        for (Hump hump : humps) {
            if (!isExplained(all, hump.point, hump.logDensity) && fits++ < MOST_FITS) {
                normalAt(hump).filter(part -> fits(part, all)).ifPresent(all::add);
            }
        }
        // A part that is no normal must show on most rays, which a curved ridge or a funnel does not.
        List<Hump> left = humps.stream()
                .filter(hump -> hump.round && !isExplained(all, hump.point, hump.logDensity))
                .sorted(Comparator.comparingDouble(Hump::distance))
                .toList();
        int stride = (rays + 1) / 2;
        for (int i = stride / 2; left.size() >= stride && i < left.size(); i += stride) {
            Hump hump = left.get(i);
            if (!isExplained(all, hump.point, hump.logDensity)) {
                Ellipse wider = mode.scaled(hump.distance / Math.sqrt(mode.dimension()));
                all.add(new Mode(wider, hump.logDensity + mode.dimension() / 2.0));
            }
        }
        return all.subList(known.size(), all.size());
    }

    private static boolean isExplained(List<Mode> parts, double[] point, double logDensity) {
        return parts.stream().anyMatch(part -> logDensity < part.approximate(point) + EXPLAINED);
    }

    /** The normal with the density's slope and curvature at a hump. */
    private Optional<Mode> normalAt(Hump hump) {
        Ellipse first = Mode.curved(density, mode.movedTo(hump.point), hump.distance / 50, context.workers());
        Ellipse shape = Mode.curved(density, first, 0.01, context.workers());
        double[] slope = new double[mode.dimension()];
        new Standardised(density, shape).logDensity(new double[slope.length], slope);
        return Optional.of(new Mode(
                        shape.movedTo(shape.pointAt(1, slope)), hump.logDensity + Matrices.dot(slope, slope) / 2))
                .filter(part -> Double.isFinite(part.logMass()) && shape.logVolume() > mode.logVolume());
    }

    /** Whether most draws from a part have about the density that it gives them, and no known part does. */
    private boolean fits(Mode part, List<Mode> known) {
        int agreeing = 0;
        for (int i = 0; i < CHECKS; i++) {
            double[] point = part.ellipse().pointAt(1, Densities.noise(mode.dimension(), context.random()));
            double value = Densities.at(density, point);
            agreeing += Math.abs(value - part.approximate(point)) < 1 && !isExplained(known, point, value) ? 1 : 0;
        }
        return 2 * agreeing > CHECKS;
    }
}
