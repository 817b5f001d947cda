package io.mcmc.math.autodiff;

import java.util.function.DoubleUnaryOperator;

/** A function of each element that an author supplies with its derivative. */
record CustomMapping(DoubleUnaryOperator function, DoubleUnaryOperator derivative, Curvature curvature)
        implements Operation {
    @Override
    public void evaluate(Cell cell) {
        for (int i = 0; i < cell.value.length; i++) {
            cell.value[i] = function.applyAsDouble(cell.operands[0].value[i]);
        }
    }

    @Override
    public void propagate(Cell cell) {
        Cell operand = cell.operands[0];
        for (int i = 0; i < cell.value.length; i++) {
            if (cell.adjoint[i] != 0) {
                operand.adjoint[i] += cell.adjoint[i] * derivative.applyAsDouble(operand.value[i]);
            }
        }
    }
}
