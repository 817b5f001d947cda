package io.mcmc.models.basic.density;

import io.mcmc.api.Support;
import io.mcmc.math.linalg.Matrices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/**
 * Measures the powers at which an integrand grows towards its poles and falls towards infinity, far beyond where any
 * point is drawn. Growth as distance^-a towards a set of codimension m has an integral only if a &lt; m, and a fall as
 * distance^-a along m axes only if a &gt; m.
 */
final class Divergence {
    /** Powers nearer than this to the limit cannot be told from it; 1/(x log x) comes within 0.01. */
    private static final double MARGIN = 0.02;

    /** A smaller power is not that of a pole. */
    private static final double LEAST_POWER = 0.05;

    /** By how much a pole's power may seem to drop as it is neared, through rounding. */
    private static final double LEVELLING = 0.2;

    /** The ratio of the two distances at which a power is measured. */
    private static final double SPAN = 1e3;

    /** How near to a pole at a bound of 0 the power is measured, and the reciprocal of how far out a tail's is. */
    static final double DEPTH = 1e-70;

    /** How near to any other pole, in units of rounding. */
    private static final double ROUNDINGS = 1e3;

    /** So many steps of {@link #SPAN} lead from that depth to the scale of the box. */
    private static final int MOST_BACK = 24;

    private final CompassSearch integrand;
    private final Predicate<double[]> isNoise;
    private final Box box;
    private final RandomGenerator random;
    private final List<double[]> poles = new ArrayList<>();
    private double logUnresolved = Double.NEGATIVE_INFINITY;

    Divergence(Integrand function, RandomGenerator random) {
        box = function.box();
        integrand = new CompassSearch(box, function);
        isNoise = function.isNoise();
        this.random = random;
    }

    /** The integrable poles that {@link #find} met. */
    List<double[]> poles() {
        return poles;
    }

    /** The log of a rough figure for the mass that lies within rounding of a pole, where no point can be drawn. */
    double logUnresolved() {
        return logUnresolved;
    }

    /** Whether a point is nearer to a bound, or further out, than powers are measured. */
    static boolean isAtLimit(Box box, double[] point) {
        for (int i = 0; i < point.length; i++) {
            Support side = box.sides().get(i);
            double room = Math.min(point[i] - side.lower(), side.upper() - point[i]);
            boolean farOut = !Double.isFinite(box.width(i)) && Math.abs(point[i]) > 1 / DEPTH;
            if (farOut || room < Math.max(ROUNDINGS * Math.ulp(point[i]), DEPTH * Math.min(1, box.width(i)))) {
                return true;
            }
        }
        return false;
    }

    /** A point around which the integral of the integrand's size diverges, if there is one. */
    Optional<double[]> find(List<double[]> summits) {
        List<double[]> places = new ArrayList<>(summits);
        double[] inside = box.draw(random);
        for (int axis = 0; axis < box.size(); axis++) {
            for (double bound : new double[] {
                box.sides().get(axis).lower(), box.sides().get(axis).upper()
            }) {
                double[] onFace = inside.clone();
                onFace[axis] = bound;
                places.add(onFace);
            }
        }
        for (double[] place : places) {
            if (Double.isFinite(Matrices.norm(place)) && divergesAt(place)) {
                return Optional.of(Arrays.stream(place)
                        .map(value -> Math.abs(value) < DEPTH ? 0 : value)
                        .toArray());
            }
        }
        List<double[]> origins = new ArrayList<>(summits.subList(0, Math.min(8, summits.size())));
        origins.add(inside);
        return origins.stream().flatMap(origin -> heavyTail(origin).stream()).findFirst();
    }

    private boolean divergesAt(double[] place) {
        Growth growth = growth(place);
        if (!(growth.power > LEAST_POWER)) {
            return false;
        }
        poles.add(place);
        // The pole extends along each axis that can be moved and held while a climb on the others finds it again.
        BitSet along = new BitSet();
        double[] generic = place;
        Growth across = growth;
        for (int axis = 0; axis < box.size() && along.cardinality() < box.size() - 1; axis++) {
            double[] moved = Matrices.plus(generic, 1, offsets(generic, 0));
            moved[axis] += inward(generic, axis) * reach(generic, axis) * random.nextDouble(1e-3, 2e-3);
            along.set(axis);
            double[] again = integrand.climb(moved, along);
            Growth there = growth(again);
            if (there.power > LEAST_POWER) {
                generic = again;
                across = there;
            } else {
                along.clear(axis);
            }
        }
        double excess = box.size() - along.cardinality() - across.power;
        if (Math.min(excess, box.size() - growth.power) < MARGIN) {
            return true;
        }
        double logMass = across.logHeight - excess * Math.log(ROUNDINGS) - Math.log(excess / 2);
        double[] offsets = offsets(generic, 0);
        for (int axis = 0; axis < offsets.length; axis++) {
            logMass += Math.log(along.get(axis) ? reach(generic, axis) : Math.abs(offsets[axis]));
        }
        logUnresolved = Math.max(logUnresolved, logMass);
        return false;
    }

    /** The power of the growth towards a place, and the log of the integrand just beside it. */
    private record Growth(double power, double logHeight) {}

    /** Steps back from the place until the integrand is finite and more than rounding. */
    private Growth growth(double[] place) {
        for (int back = 0; back <= MOST_BACK; back++) {
            double[] offsets = offsets(place, back);
            double[] beside = Matrices.plus(place, 1, offsets);
            double near = integrand.at(beside);
            if (near < Double.POSITIVE_INFINITY && (back == MOST_BACK || !isNoise.test(beside))) {
                double middle = integrand.at(Matrices.plus(place, Math.sqrt(SPAN), offsets));
                double far = integrand.at(Matrices.plus(place, SPAN, offsets));
                double first = (near - middle) / Math.log(Math.sqrt(SPAN));
                double second = (middle - far) / Math.log(Math.sqrt(SPAN));
                // A narrow peak levels off towards its top, and a pole does not.
                return new Growth(first > second - LEVELLING ? (first + second) / 2 : 0, near);
            }
        }
        return new Growth(box.size(), Double.POSITIVE_INFINITY);
    }

    /** Tiny steps into the box along each axis, in no simple ratio, so that they leave any curve through the place. */
    private double[] offsets(double[] place, int back) {
        double[] offsets = new double[place.length];
        for (int axis = 0; axis < offsets.length; axis++) {
            double least = Math.max(ROUNDINGS * Math.ulp(place[axis]), DEPTH * Math.min(1, reach(place, axis)));
            double size = Math.min(least * Math.pow(SPAN, back), reach(place, axis) / (SPAN * SPAN));
            offsets[axis] = inward(place, axis) * size * Math.pow(Math.PI, axis % 3 + axis / 7.0);
        }
        return offsets;
    }

    private double inward(double[] place, int axis) {
        Support side = box.sides().get(axis);
        return place[axis] - side.lower() <= side.upper() - place[axis] ? 1 : -1;
    }

    private double reach(double[] place, int axis) {
        return Double.isFinite(box.width(axis)) ? box.width(axis) : Math.max(1, Math.abs(place[axis]));
    }

    /** Looks outward along each open axis, along their diagonal, and along a random mixture of them. */
    private Optional<double[]> heavyTail(double[] origin) {
        for (double sign : new double[] {1, -1}) {
            double[] diagonal = new double[origin.length];
            double[] mixed = new double[origin.length];
            int open = 0;
            for (int axis = 0; axis < origin.length; axis++) {
                if (!Double.isFinite(box.width(axis))) {
                    diagonal[axis] = box.sides().get(axis).isReal() ? sign : inward(origin, axis);
                    mixed[axis] = diagonal[axis] * random.nextDouble(0.1, 1);
                    open++;
                    double[] ray = new double[origin.length];
                    ray[axis] = diagonal[axis];
                    if (fallsSlowly(origin, ray, 1)) {
                        return Optional.of(Matrices.plus(origin, 1 / DEPTH, ray));
                    }
                }
            }
            if (open > 1 && fallsSlowly(origin, mixed, open)) {
                return Optional.of(Matrices.plus(origin, 1 / DEPTH, mixed));
            }
            if (open > 1 && fallsSlowly(new double[origin.length], diagonal, 1)) {
                return Optional.of(Matrices.scaled(1 / DEPTH, diagonal));
            }
        }
        return Optional.empty();
    }

    private boolean fallsSlowly(double[] origin, double[] ray, int axes) {
        double near = 1 / Math.sqrt(DEPTH);
        double fall = highest(origin, ray, near) - highest(origin, ray, 1 / DEPTH);
        return Double.isFinite(fall) && fall / Math.log(near) < axes + MARGIN;
    }

    /** The highest of a few points at about a distance, in case the integrand oscillates. */
    private double highest(double[] origin, double[] ray, double distance) {
        double highest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < 8; i++) {
            highest = Math.max(highest, integrand.at(Matrices.plus(origin, distance * random.nextDouble(1, 1.1), ray)));
        }
        return highest;
    }
}
