package io.mcmc.models.changepoint.segment;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.breaks.SegmentEvidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Laplace's evidence of many overlapping segments, at a cost that seldom depends on their length. The likelihood is
 * expanded about a few anchors, each with running sums along the series, and a segment takes one Newton step from an
 * anchor near its mode. It serves one thread.
 */
final class AnchoredEvidence implements SegmentEvidence {
    /** Running sums beyond this have no digits left for a difference. */
    private static final double LARGEST_SUM = 1e14;

    private static final double NEAR = 0.25;
    private static final double VERY_NEAR = 0.01;

    private final RegimeDensity density;
    private final double[] safeStart;
    private final int capacity;

    /** The most recently used comes last. */
    private final List<Anchor> anchors = new ArrayList<>();

    AnchoredEvidence(RegimeDensity density, double[] safeStart) {
        this.density = density;
        this.safeStart = safeStart;
        capacity = Math.max(4, 4096 / (density.rows().expansionSize() + 10));
    }

    @Override
    public double logEvidence(int from, int to) {
        if (from == to) {
            return 0;
        }
        Optional<RegimeDensity.Quadratic> fit = anchors.isEmpty() ? Optional.empty() : latest().fit(from, to);
        if (fit.isPresent() && !isSound(fit.get()) && recall(fit.get())) {
            fit = latest().fit(from, to);
        }
        for (int steps = 0;
                steps < 3 && fit.isPresent() && !isSound(fit.get()) && fit.get().distance() < 2;
                steps++) {
            fit = newAnchor(fit.get().peak(), from).fit(from, to);
        }
        if (fit.isPresent() && isSound(fit.get())) {
            return fit.get().logEvidence();
        }
        double[] mode = density.mode(from, to, safeStart);
        return density.atMode(mode, newAnchor(mode, from).at(to)).logEvidence();
    }

    private static boolean isSound(RegimeDensity.Quadratic fit) {
        return isSound(fit.distance(), fit.doubt());
    }

    private static boolean isSound(double distance, double doubt) {
        return distance < VERY_NEAR || (distance < NEAR && doubt < 1);
    }

    private Anchor latest() {
        return anchors.get(anchors.size() - 1);
    }

    /** Brings forward the anchor nearest to a fit's peak, if it promises to be near enough. */
    private boolean recall(RegimeDensity.Quadratic fit) {
        double[] peak = fit.peak();
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int index = 0; index < anchors.size(); index++) {
            double[] point = anchors.get(index).point;
            double square = 0;
            for (int i = 0; i < peak.length; i++) {
                square += (peak[i] - point[i]) * (peak[i] - point[i]);
            }
            if (square < least) {
                least = square;
                nearest = index;
            }
        }
        double[] scaled = new double[peak.length];
        fit.factor().addTransposeTimes(1, Matrices.plus(peak, -1, anchors.get(nearest).point), scaled);
        double distance = Math.sqrt(least);
        if (!isSound(distance, distance * Matrices.dot(scaled, scaled))) {
            return false;
        }
        anchors.add(anchors.remove(nearest));
        return true;
    }

    private Anchor newAnchor(double[] point, int origin) {
        if (anchors.size() == capacity) {
            anchors.remove(0);
        }
        anchors.add(new Anchor(point, origin));
        return latest();
    }

    private final class Anchor {
        private final double[] point;

        /** The expansion of the rows from the origin up to each position visited; negated for those before it. */
        private final TreeMap<Integer, double[]> sums = new TreeMap<>();

        Anchor(double[] point, int origin) {
            this.point = point;
            sums.put(origin, new double[density.rows().expansionSize()]);
        }

        Optional<RegimeDensity.Quadratic> fit(int from, int to) {
            double[] before = at(from);
            double[] after = at(to);
            return isModest(before) && isModest(after)
                    ? density.quadratic(point, Matrices.plus(after, -1, before))
                    : Optional.empty();
        }

        private static boolean isModest(double[] sum) {
            return Math.abs(sum[0]) < LARGEST_SUM;
        }

        /** Goes from the nearest position known. Only modest sums are kept, so no later one inherits their rounding. */
        double[] at(int position) {
            Map.Entry<Integer, double[]> below = sums.floorEntry(position);
            if (below != null && below.getKey() == position) {
                return below.getValue();
            }
            Map.Entry<Integer, double[]> above = sums.ceilingEntry(position);
            boolean upwards =
                    above == null || (below != null && position - below.getKey() <= above.getKey() - position);
            Map.Entry<Integer, double[]> known = Objects.requireNonNull(upwards ? below : above);
            double[] between = density.rows()
                    .expansion(Math.min(position, known.getKey()), Math.max(position, known.getKey()), point);
            double[] sum = Matrices.plus(known.getValue(), upwards ? 1 : -1, between);
            if (isModest(sum)) {
                sums.put(position, sum);
            }
            return sum;
        }
    }
}
