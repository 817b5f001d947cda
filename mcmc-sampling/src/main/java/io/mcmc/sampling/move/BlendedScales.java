package io.mcmc.sampling.move;

import io.mcmc.math.sample.Sorted;
import io.mcmc.sampling.geometry.RunningMoments;
import io.mcmc.sampling.geometry.StoredArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The scales and the duration of the trajectories of {@link Hmc}, as each window of warm-up shows them. A scale lies
 * between a coordinate's sd given the others, which its forces show, and its marginal sd, which its draws show.
 */
final class BlendedScales {
    /** The weight of the old estimates beside a window's, in trajectories. */
    private static final double MEMORY = 3;

    /** How far a log scale lies from the conditional sd towards the marginal one. */
    private static final double MARGINAL_WEIGHT = 0.75;

    /** The shortest trajectory, in posterior sds. At π/2, a normal variable forgets both its value and its square. */
    private static final double SHORTEST = 1.2;

    private final double[] scales;
    private final List<int[]> alike;
    private final double[] variances;
    private final double[] curvatures;
    private final double[] pending;
    private final double[] forces;
    private final double[] jumps;
    private final double[] previous;
    private final int firstWatched;
    private RunningMoments moments;
    private double reach = 1;
    private double longest = 3.5;
    private int pendingCount;
    private double weight;

    BlendedScales(Hmc.Geometry geometry) {
        scales = geometry.roughSds().clone();
        alike = geometry.alike();
        variances = new double[scales.length];
        curvatures = new double[scales.length];
        for (int i = 0; i < scales.length; i++) {
            variances[i] = scales[i] * scales[i];
            curvatures[i] = scales[i] > 0 ? 1 / variances[i] : 0;
        }
        pending = new double[scales.length];
        forces = new double[scales.length];
        jumps = new double[scales.length];
        previous = new double[scales.length];
        firstWatched = geometry.firstWatched();
        moments = new RunningMoments(scales.length, false);
    }

    /** Takes the other's step size over this one's. */
    void suitAlso(BlendedScales other, double stepRatio) {
        for (int i = 0; i < scales.length; i++) {
            scales[i] = Math.min(scales[i], other.scales[i] * stepRatio);
        }
        reach = Math.max(reach, other.reach / stepRatio);
    }

    double[] values() {
        return scales;
    }

    double duration(RandomGenerator random) {
        return reach * random.nextDouble(SHORTEST, longest);
    }

    void observeForce(double[] force) {
        for (int i = 0; i < force.length; i++) {
            pending[i] += force[i] * force[i];
        }
        pendingCount++;
    }

    void observeTrajectory(double[] state, double acceptance) {
        moments.add(state, 1);
        for (int i = firstWatched; i < state.length; i++) {
            jumps[i] += (state[i] - previous[i]) * (state[i] - previous[i]);
            previous[i] = state[i];
        }
        if (acceptance > 0.01) {
            weight += acceptance;
            for (int i = 0; i < state.length; i++) {
                forces[i] += acceptance * pending[i] / pendingCount;
            }
        }
        Arrays.fill(pending, 0);
        pendingCount = 0;
    }

    /** Takes in what the window has shown, and after the last one sets the duration. */
    void learn(boolean last) {
        for (int i = 0; i < scales.length; i++) {
            variances[i] = (MEMORY * variances[i] + weight * moments.variance(i)) / (MEMORY + weight);
            curvatures[i] = (MEMORY * curvatures[i] + forces[i]) / (MEMORY + weight);
        }
        for (int[] places : alike) {
            average(variances, places);
            average(curvatures, places);
        }
        rescale();
        if (last) {
            longest = longestDuration();
        }
    }

    void openWindow() {
        moments = new RunningMoments(scales.length, false);
        Arrays.fill(forces, 0);
        Arrays.fill(jumps, 0);
        weight = 0;
    }

    private void rescale() {
        double[] spreads = new double[scales.length];
        int count = 0;
        for (int i = 0; i < scales.length; i++) {
            if (scales[i] > 0) {
                scales[i] = Math.sqrt(
                        Math.pow(variances[i], MARGINAL_WEIGHT) / Math.pow(curvatures[i], 1 - MARGINAL_WEIGHT));
                spreads[count++] = Math.sqrt(variances[i]) / scales[i];
            }
        }
        reach = count == 0 ? 1 : Sorted.of(Arrays.copyOf(spreads, count)).quantile(0.9);
    }

    /**
     * The longest duration to keep, from the autocorrelation of the slowest watched coordinates. Where none
     * is slow, a long trajectory only carries the rest across to the opposite tail, which does nothing for quantiles.
     */
    private double longestDuration() {
        double[] correlations = IntStream.range(firstWatched, scales.length)
                .filter(i -> scales[i] > 0 && moments.variance(i) > 0)
                .mapToDouble(i -> 1 - jumps[i] / (2 * moments.weight() * moments.variance(i)))
                .toArray();

        return correlations.length == 0
                ? longest
                : Math.max(2.1, 8 * Sorted.of(correlations).quantile(0.97));
    }

    private static void average(double[] values, int[] places) {
        double sum = 0;
        for (int place : places) {
            sum += values[place];
        }
        for (int place : places) {
            values[place] = sum / places.length;
        }
    }

    void save(DataOutput out) throws IOException {
        StoredArrays.write(out, scales);
        out.writeDouble(reach);
        out.writeDouble(longest);
    }

    void restore(DataInput in) throws IOException {
        StoredArrays.read(in, scales);
        reach = in.readDouble();
        longest = in.readDouble();
    }
}
