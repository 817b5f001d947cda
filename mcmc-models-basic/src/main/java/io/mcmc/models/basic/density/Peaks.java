package io.mcmc.models.basic.density;

import io.mcmc.api.Density;
import io.mcmc.api.InputException;
import io.mcmc.api.SamplingContext;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.Mode;
import io.mcmc.sampling.geometry.ModeSearch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a function is large, from searches of the whole and of each of its {@link Bumps}.
 *
 * @param shapes the places that hold mass, in the box's coordinates
 * @param summits the points at which climbs ended, which may lie on a bound or a pole
 */
record Peaks(List<Ellipse> shapes, List<double[]> summits) {
    private static final int POINTS = 4000;

    /** So many climbs start at the highest of the points, and as many at random ones. */
    private static final int CLIMBS = 6;

    /** A peak with a greater width than this in the box's coordinates is left to the search for modes. */
    private static final double BROAD = 0.05;

    static Peaks of(Box box, Density whole, List<Density> bumps, SamplingContext context) {
        Peaks peaks = new Peaks(new ArrayList<>(), new ArrayList<>());
        List<double[]> points =
                Stream.generate(() -> box.draw(context.random())).limit(POINTS).toList();
        CompassSearch onWhole = new CompassSearch(box, whole);
        peaks.search(onWhole, onWhole, points, context);
        for (Density bump : bumps) {
            peaks.search(new CompassSearch(box, bump), onWhole, points, context);
        }
        return peaks;
    }

    /** The narrow peaks that so many further climbs from random points reach. */
    static List<Ellipse> climbed(CompassSearch function, int climbs, RandomGenerator random) {
        Peaks peaks = new Peaks(new ArrayList<>(), List.of());
        for (int climb = 0; climb < climbs; climb++) {
            peaks.addIfNarrow(function, function.climb(function.box().draw(random)));
        }
        return peaks.shapes;
    }

    private void search(CompassSearch part, CompassSearch whole, List<double[]> points, SamplingContext context) {
        Box box = part.box();
        List<double[]> starts = new ArrayList<>(points.subList(0, CLIMBS));
        starts.addAll(highest(points, part, CLIMBS));
        for (Mode mode : modes(part, context)) {
            add(mode.ellipse());
            starts.add(box.point(mode.ellipse().centre()));
        }
        List<double[]> found = new ArrayList<>();
        for (double[] start : starts) {
            double[] summit = part.climb(start);
            if (part.at(summit) > Double.NEGATIVE_INFINITY
                    && found.stream().noneMatch(other -> isSame(summit, other))) {
                found.add(summit);
                double[] top = whole.climb(summit);
                summits.add(top);
                addIfNarrow(part, summit);
                if (!part.equals(whole)) {
                    addIfNarrow(whole, top);
                }
            }
        }
    }

    /** So many of the points, from the highest down. */
    static List<double[]> highest(List<double[]> points, CompassSearch function, int count) {
        double[] heights = points.stream().mapToDouble(function::at).toArray();
        return IntStream.range(0, heights.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -heights[i]))
                .limit(count)
                .map(points::get)
                .toList();
    }

    private static boolean isSame(double[] point, double[] other) {
        return Matrices.norm(Matrices.plus(point, -1, other)) <= 1e-12 * Matrices.norm(point);
    }

    private static List<Mode> modes(CompassSearch part, SamplingContext context) {
        try {
            return ModeSearch.of(part.box().unbounded(part.logFunction()), context);
        } catch (InputException zeroEverywhere) {
            return List.of();
        }
    }

    private void addIfNarrow(CompassSearch part, double[] summit) {
        if (!Double.isFinite(part.at(summit))) {
            return;
        }
        Box box = part.box();
        double[] centre = box.coordinates(summit);
        double[] widths = new double[centre.length];
        boolean narrow = false;
        for (int i = 0; i < widths.length; i++) {
            double[] beside = summit.clone();
            beside[i] += part.width(summit, i);
            if (box.contains(beside)) {
                widths[i] = Math.max(Math.abs(box.coordinates(beside)[i] - centre[i]), 4 * Math.ulp(centre[i]));
                narrow |= widths[i] < BROAD || !Double.isFinite(box.width(i));
            } else {
                centre[i] = 0;
                widths[i] = 2;
            }
        }
        if (narrow) {
            add(Ellipse.diagonal(centre, widths));
        }
    }

    /** Keeps a shape unless one of about its size is there already. */
    private void add(Ellipse shape) {
        int dimension = shape.dimension();
        if (Double.isFinite(shape.logVolume())
                && shapes.stream()
                        .noneMatch(other -> Matrices.norm(other.standardise(shape.centre())) < 1
                                && Math.abs(other.logVolume() - shape.logVolume()) < dimension)) {
            shapes.add(shape);
        }
    }
}
