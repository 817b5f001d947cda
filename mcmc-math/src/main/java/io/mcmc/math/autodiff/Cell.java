package io.mcmc.math.autodiff;

/** One thread's storage for one {@link Var}. An adjoint is the derivative of the final result in the value. */
final class Cell {
    private static final double[] NONE = {};

    final double[] value;
    final double[] adjoint;
    final boolean varies;
    final Cell[] operands;

    Cell(double[] value, boolean varies, Cell... operands) {
        this.value = value;
        this.varies = varies;
        this.operands = operands;
        adjoint = varies ? new double[value.length] : NONE;
    }
}
