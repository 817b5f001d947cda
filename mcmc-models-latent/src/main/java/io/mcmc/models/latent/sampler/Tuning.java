package io.mcmc.models.latent.sampler;

import io.mcmc.math.sample.Sorted;
import io.mcmc.models.latent.trait.Layout;
import io.mcmc.models.latent.trait.Symmetry;
import io.mcmc.sampling.geometry.RunningMoments;
import io.mcmc.sampling.geometry.StoredArrays;
import io.mcmc.sampling.move.StepSize;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The scales, step size and duration of trajectories, which are learnt in doubling windows of the warm-up. A scale lies
 * between an element's sd given the others, which its forces show, and its marginal sd, which its draws show.
 */
final class Tuning {
    private static final int FIRST_WINDOW = 12;

    /** The weight of the old estimates beside a window's, in trajectories. */
    private static final double MEMORY = 3;

    /** How far a log scale lies from the conditional sd towards the marginal one. */
    private static final double MARGINAL_WEIGHT = 0.75;

    /** The shortest trajectory, in posterior sds. At π/2, a normal variable forgets both its value and its square. */
    private static final double SHORTEST = 1.2;

    private final double[] scales;
    private final List<int[]> alike = new ArrayList<>();
    private final double[] variances;
    private final double[] curvatures;
    private final double[] pending;
    private final double[] forces;
    private final double[] jumps;
    private final double[] previous;
    private final int firstLoading;
    private RunningMoments moments;
    private final StepSize adapter = new StepSize(0.3, 0.8);
    private double stepSize = adapter.trial();
    private double reach = 1;
    private double longest = 3.5;
    private int pendingCount;
    private double weight;
    private int done;
    private int length;
    private int windowEnd;

    /** Elements that a symmetry mixes get one scale, which then suits every orientation. */
    Tuning(double[] roughSds, Layout layout, Symmetry symmetry) {
        scales = roughSds.clone();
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
        firstLoading = layout.loading(0, 0);
        moments = new RunningMoments(scales.length, false);
        for (int[] group : symmetry.groups()) {
            if (group.length > 1) {
                int[][] lanes = Arrays.stream(group).mapToObj(layout::lane).toArray(int[][]::new);
                for (int row = 0; row < lanes[0].length; row++) {
                    int[] places = new int[group.length];
                    for (int k = 0; k < places.length; k++) {
                        places[k] = lanes[k][row];
                    }
                    alike.add(places);
                }
            }
        }
    }

    /** Lets the next so many trajectories adapt. */
    void begin(int trajectories) {
        length = trajectories;
        windowEnd = FIRST_WINDOW;
    }

    /** Shortens each element's steps to what suits another mode too, and lengthens the trajectories to make up. */
    void suitAlso(Tuning other) {
        for (int i = 0; i < scales.length; i++) {
            scales[i] = Math.min(scales[i], other.scales[i] * other.stepSize / stepSize);
        }
        reach = Math.max(reach, other.reach * stepSize / other.stepSize);
    }

    boolean isAdapting() {
        return done < length;
    }

    /** Whether the spread of the draws is being measured, which a leap to a mirror image would spoil. */
    boolean isMeasuring() {
        return done >= FIRST_WINDOW && done < length - length / 4;
    }

    double[] scales() {
        return scales;
    }

    double stepSize() {
        return stepSize;
    }

    double duration(RandomGenerator random) {
        return reach * random.nextDouble(SHORTEST, longest);
    }

    void observeForce(double[] force) {
        if (isAdapting()) {
            for (int i = 0; i < force.length; i++) {
                pending[i] += force[i] * force[i];
            }
            pendingCount++;
        }
    }

    void observeTrajectory(double[] state, double acceptance) {
        moments.add(state, 1);
        for (int i = firstLoading; i < state.length; i++) {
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
        adapter.observe(acceptance);
        done++;
        int lastEnd = length - length / 4;
        if (done == windowEnd && done <= lastEnd) {
            closeWindow();
            adapter.restart();
            windowEnd = 3 * done > lastEnd && done < lastEnd ? lastEnd : 2 * done;
        }
        stepSize = isAdapting() ? adapter.trial() : adapter.settled();
    }

    private void closeWindow() {
        // The first window is mostly the approach from the start, whose forces say nothing about the posterior.
        if (done > FIRST_WINDOW) {
            for (int i = 0; i < scales.length; i++) {
                variances[i] = (MEMORY * variances[i] + weight * moments.variance(i)) / (MEMORY + weight);
                curvatures[i] = (MEMORY * curvatures[i] + forces[i]) / (MEMORY + weight);
            }
            for (int[] places : alike) {
                average(variances, places);
                average(curvatures, places);
            }
            rescale();
            if (!isMeasuring()) {
                longest = longestDuration();
            }
        }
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
     * The longest duration to keep, from the autocorrelation of the slowest loadings and link parameters. Where none
     * is slow, a long trajectory only carries the rest across to the opposite tail, which does nothing for quantiles.
     */
    private double longestDuration() {
        double[] correlations = IntStream.range(firstLoading, scales.length)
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
        out.writeDouble(stepSize);
        out.writeDouble(reach);
        out.writeDouble(longest);
    }

    void restore(DataInput in) throws IOException {
        StoredArrays.read(in, scales);
        stepSize = in.readDouble();
        reach = in.readDouble();
        longest = in.readDouble();
    }
}
