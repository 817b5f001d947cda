package io.mcmc.math.simd;

/**
 * Approximate derivatives of Σ log Φ(s η) over a matrix of signs s, where η is a matrix of low rank. They are made in
 * single precision from a rational function, and each cell's is good to about 3e-5 where s η is over -4. So they may
 * guide a proposal, but never judge it. An instance is for one thread at a time.
 */
public interface LowRankProbit {
    /** The length of a row must be a multiple of this. Pad it with signs of 0. */
    int PADDING = 16;

    /** Plain Java. */
    static LowRankProbit scalar() {
        return new ScalarLowRankProbit();
    }

    /** The Vector API where {@link Kernels#fastest} has it; else plain Java. */
    static LowRankProbit fastest() {
        return Kernels.fastest() instanceof ScalarKernels
                ? scalar()
                : SimdLoader.vectorised("VectorLowRankProbit", "create", LowRankProbit.class);
    }

    /**
     * Differentiates one row, in which {@code η[i]} is the sum over k of {@code weights[k] * lanes[k][i]}.
     *
     * @param signs 1, -1, or 0 for a cell that is absent
     * @param weights at least two
     * @param scratch at least as long as the signs
     * @param weightSlopes overwritten with the derivatives by the weights
     * @param laneSlopes has the derivatives by the lanes added to it
     */
    void addRow(
            float[] signs,
            float[] weights,
            float[][] lanes,
            float[] scratch,
            float[] weightSlopes,
            float[][] laneSlopes);
}
