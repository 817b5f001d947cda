package io.mcmc.math.simd;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link LowRankProbit} on the Vector API. */
final class VectorLowRankProbit implements LowRankProbit {
    private static final VectorSpecies<Float> SPECIES =
            FloatVector.SPECIES_PREFERRED.length() > PADDING ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    private static final FloatVector ZERO = FloatVector.zero(SPECIES);
    private static final FloatVector HALF = ZERO.broadcast(0.5f);
    private static final FloatVector REACH = ZERO.broadcast(ScalarLowRankProbit.REACH);
    private static final FloatVector P0 = ZERO.broadcast(ScalarLowRankProbit.P0);
    private static final FloatVector P1 = ZERO.broadcast(ScalarLowRankProbit.P1);
    private static final FloatVector P2 = ZERO.broadcast(ScalarLowRankProbit.P2);
    private static final FloatVector P3 = ZERO.broadcast(ScalarLowRankProbit.P3);
    private static final FloatVector P4 = ZERO.broadcast(ScalarLowRankProbit.P4);
    private static final FloatVector Q0 = ZERO.broadcast(ScalarLowRankProbit.Q0);
    private static final FloatVector Q1 = ZERO.broadcast(ScalarLowRankProbit.Q1);
    private static final FloatVector Q2 = ZERO.broadcast(ScalarLowRankProbit.Q2);
    private static final FloatVector Q3 = ZERO.broadcast(ScalarLowRankProbit.Q3);
    private static final FloatVector Q4 = ZERO.broadcast(ScalarLowRankProbit.Q4);

    private final float[] sums = new float[2 * LANES];

    private VectorLowRankProbit() {}

    static LowRankProbit create() {
        return new VectorLowRankProbit();
    }

    @Override
    public void addRow(
            float[] signs,
            float[] weights,
            float[][] lanes,
            float[] scratch,
            float[] weightSlopes,
            float[][] laneSlopes) {
        Arrays.fill(scratch, 0, signs.length, 0);
        for (int k = 2; k < weights.length; k++) {
            addScaled(weights[k], lanes[k], scratch, signs.length);
        }
        addFirstTwo(signs, weights, lanes, scratch, laneSlopes);
        weightSlopes[0] = total(0);
        weightSlopes[1] = total(LANES);
        for (int k = 2; k < weights.length; k++) {
            addScaled(weights[k], scratch, laneSlopes[k], signs.length);
            weightSlopes[k] = dot(scratch, lanes[k], signs.length);
        }
    }

    private static void addScaled(float a, float[] x, float[] y, int n) {
        FloatVector factor = FloatVector.broadcast(SPECIES, a);
        for (int i = 0; i < n; i += LANES) {
            FloatVector.fromArray(SPECIES, x, i)
                    .fma(factor, FloatVector.fromArray(SPECIES, y, i))
                    .intoArray(y, i);
        }
    }

    /** All the work of the first two lanes in one pass. The scratch brings the other lanes' share of η, and takes the slopes. */
    private void addFirstTwo(float[] signs, float[] weights, float[][] lanes, float[] scratch, float[][] laneSlopes) {
        float[] firstLane = lanes[0];
        float[] secondLane = lanes[1];
        float[] firstSlopes = laneSlopes[0];
        float[] secondSlopes = laneSlopes[1];
        FloatVector firstWeight = FloatVector.broadcast(SPECIES, weights[0]);
        FloatVector secondWeight = FloatVector.broadcast(SPECIES, weights[1]);
        FloatVector firstSum = FloatVector.zero(SPECIES);
        FloatVector secondSum = firstSum;
        for (int i = 0; i < signs.length; i += LANES) {
            FloatVector sign = FloatVector.fromArray(SPECIES, signs, i);
            FloatVector first = FloatVector.fromArray(SPECIES, firstLane, i);
            FloatVector second = FloatVector.fromArray(SPECIES, secondLane, i);
            FloatVector eta =
                    second.fma(secondWeight, first.fma(firstWeight, FloatVector.fromArray(SPECIES, scratch, i)));
            FloatVector gap = REACH.sub(sign.mul(eta));
            FloatVector w = gap.add(gap.abs()).mul(HALF);
            FloatVector p = w.fma(P4, P3).fma(w, P2).fma(w, P1).fma(w, P0);
            FloatVector q = w.add(Q4).fma(w, Q3).fma(w, Q2).fma(w, Q1).fma(w, Q0);
            FloatVector slope = sign.mul(w).mul(w).mul(p).div(q);
            slope.intoArray(scratch, i);
            slope.fma(firstWeight, FloatVector.fromArray(SPECIES, firstSlopes, i))
                    .intoArray(firstSlopes, i);
            slope.fma(secondWeight, FloatVector.fromArray(SPECIES, secondSlopes, i))
                    .intoArray(secondSlopes, i);
            firstSum = slope.fma(first, firstSum);
            secondSum = slope.fma(second, secondSum);
        }
        firstSum.intoArray(sums, 0);
        secondSum.intoArray(sums, LANES);
    }

    private float dot(float[] x, float[] y, int n) {
        FloatVector products = FloatVector.zero(SPECIES);
        for (int i = 0; i < n; i += LANES) {
            products = FloatVector.fromArray(SPECIES, x, i).fma(FloatVector.fromArray(SPECIES, y, i), products);
        }
        products.intoArray(sums, 0);
        return total(0);
    }

    private float total(int from) {
        float sum = 0;
        for (int i = 0; i < LANES; i++) {
            sum += sums[from + i];
        }
        return sum;
    }
}
