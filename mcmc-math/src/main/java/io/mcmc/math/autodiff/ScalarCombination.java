package io.mcmc.math.autodiff;

/** A function of two scalars, for which entering a loop would cost more than the work. */
record ScalarCombination(Binary function) implements Operation {
    @Override
    public void evaluate(Cell cell) {
        cell.value[0] = function.value(cell.operands[0].value[0], cell.operands[1].value[0]);
    }

    @Override
    public void propagate(Cell cell) {
        Cell a = cell.operands[0];
        Cell b = cell.operands[1];
        double adjoint = cell.adjoint[0];
        if (a.varies && adjoint != 0) {
            a.adjoint[0] += adjoint * function.firstSlope(a.value[0], b.value[0], cell.value[0]);
        }
        if (b.varies && adjoint != 0) {
            b.adjoint[0] += adjoint * function.secondSlope(a.value[0], b.value[0], cell.value[0]);
        }
    }
}
