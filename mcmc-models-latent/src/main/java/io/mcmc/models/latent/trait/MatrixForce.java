package io.mcmc.models.latent.trait;

import io.mcmc.math.simd.LowRankProbit;
import java.util.Arrays;

/** The force of a {@link SignMatrix} on the scores and loadings, for one chain. */
final class MatrixForce {
    private static final int FEWEST_FOR_VECTORS = 2000;

    private final LowRankProbit kernel;
    private final float[][] signs;
    private final int rowStart;
    private final int laneStart;
    private final int length;
    private final float[][] lanes;
    private final float[][] laneSlopes;
    private final float[] weights;
    private final float[] weightSlopes;
    private final float[] scratch;

    MatrixForce(SignMatrix matrix, Layout layout) {
        signs = matrix.rows();
        // Vector code crawls until it is compiled, which a small matrix never repays.
        kernel = (long) signs.length * signs[0].length < FEWEST_FOR_VECTORS
                ? LowRankProbit.scalar()
                : LowRankProbit.fastest();
        rowStart = matrix.bySubject() ? 0 : layout.loading(0, 0);
        laneStart = matrix.bySubject() ? layout.loading(0, 0) : 0;
        length = matrix.bySubject() ? layout.columns() : layout.subjects();
        weights = new float[layout.factors() + 1];
        weightSlopes = new float[weights.length];
        scratch = new float[signs[0].length];
        lanes = new float[weights.length][scratch.length];
        laneSlopes = new float[weights.length][scratch.length];
    }

    void add(double[] state, double[] force) {
        for (int k = 0; k < lanes.length; k++) {
            narrow(state, laneStart + k * length, lanes[k]);
            Arrays.fill(laneSlopes[k], 0);
        }
        for (int row = 0; row < signs.length; row++) {
            addRow(row, state, force);
        }
        for (int k = 0; k < lanes.length; k++) {
            addWidened(laneSlopes[k], force, laneStart + k * length);
        }
    }

    private void addRow(int row, double[] state, double[] force) {
        for (int k = 0; k < weights.length; k++) {
            weights[k] = (float) state[rowStart + k * signs.length + row];
        }
        kernel.addRow(signs[row], weights, lanes, scratch, weightSlopes, laneSlopes);
        for (int k = 0; k < weights.length; k++) {
            force[rowStart + k * signs.length + row] += weightSlopes[k];
        }
    }

    private void narrow(double[] state, int start, float[] lane) {
        for (int i = 0; i < length; i++) {
            lane[i] = (float) state[start + i];
        }
    }

    private void addWidened(float[] slopes, double[] force, int start) {
        for (int i = 0; i < length; i++) {
            force[start + i] += slopes[i];
        }
    }
}
