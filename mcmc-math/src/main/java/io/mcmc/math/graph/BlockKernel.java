package io.mcmc.math.graph;

/** Work on a block of rows, which the compiler hands to the SIMD kernels. */
public interface BlockKernel {
    /** Does the work. The extent is the number of rows, or the number of the block. */
    void run(double[] written, double[] read, int extent);
}
