package io.mcmc.math.simd;

import java.util.Arrays;

/** {@link LowRankProbit} as loops that the JIT compiler can vectorise. */
final class ScalarLowRankProbit implements LowRankProbit {
    // A minimax fit of φ(t)/Φ(t) by w² P(w)/Q(w), where w = max(REACH - t, 0) and Q is monic of degree 5.
    static final float REACH = 4.5f;
    static final float P0 = 2.5418894f;
    static final float P1 = -6.055458f;
    static final float P2 = 7.3946157f;
    static final float P3 = -3.5841556f;
    static final float P4 = 1.0010868f;
    static final float Q0 = 1629.8778f;
    static final float Q1 = -192.63986f;
    static final float Q2 = 77.74403f;
    static final float Q3 = 7.741461f;
    static final float Q4 = 1.0114217f;

    @Override
    public void addRow(
            float[] signs,
            float[] weights,
            float[][] lanes,
            float[] scratch,
            float[] weightSlopes,
            float[][] laneSlopes) {
        int n = signs.length;
        Arrays.fill(scratch, 0, n, 0);
        for (int k = 0; k < weights.length; k++) {
            addScaled(weights[k], lanes[k], scratch, n);
        }
        slopes(signs, scratch);
        for (int k = 0; k < weights.length; k++) {
            addScaled(weights[k], scratch, laneSlopes[k], n);
            weightSlopes[k] = dot(scratch, lanes[k], n);
        }
    }

    private static void slopes(float[] signs, float[] eta) {
        for (int i = 0; i < signs.length; i++) {
            float gap = REACH - signs[i] * eta[i];
            float w = 0.5f * (gap + Math.abs(gap));
            float p = (((P4 * w + P3) * w + P2) * w + P1) * w + P0;
            float q = ((((w + Q4) * w + Q3) * w + Q2) * w + Q1) * w + Q0;
            eta[i] = signs[i] * w * w * p / q;
        }
    }

    private static void addScaled(float a, float[] x, float[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] += a * x[i];
        }
    }

    private static float dot(float[] x, float[] y, int n) {
        float sum = 0;
        for (int i = 0; i < n; i += 4) {
            sum += (x[i] * y[i] + x[i + 1] * y[i + 1]) + (x[i + 2] * y[i + 2] + x[i + 3] * y[i + 3]);
        }
        return sum;
    }
}
