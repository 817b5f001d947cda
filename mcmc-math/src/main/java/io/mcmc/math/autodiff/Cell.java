package io.mcmc.math.autodiff;

import io.mcmc.math.simd.Kernels;

/** One thread's storage for one {@link Var}. An adjoint is the derivative of the final result in the value. */
final class Cell {
    final double[] value;
    final double[] adjoint;
    final double[] scratch;
    final boolean varies;
    final Cell[] operands;
    final Kernels kernels;

    /** Holds a constant. */
    Cell(double[] constant) {
        this(constant, false, new Cell[0], 0, Kernels.scalar());
    }

    /** Holds an operation's result. */
    Cell(int size, boolean varies, Cell[] operands, int scratchSize, Kernels kernels) {
        this(new double[size], varies, operands, scratchSize, kernels);
    }

    private Cell(double[] value, boolean varies, Cell[] operands, int scratchSize, Kernels kernels) {
        this.value = value;
        this.varies = varies;
        this.operands = operands;
        this.kernels = kernels;
        adjoint = new double[varies ? value.length : 0];
        scratch = new double[scratchSize];
    }
}
