package io.mcmc.math.autodiff;

/** A function of each element. */
record Mapping(Unary function) implements Operation {
    @Override
    public void evaluate(Cell cell) {
        double[] x = cell.operands[0].value;
        double[] y = cell.value;
        if (function == Unary.EXP && y.length > 1) {
            System.arraycopy(x, 0, y, 0, y.length);
            cell.kernels.exp(y, y.length);
        } else if (function == Unary.LOG && y.length > 1) {
            System.arraycopy(x, 0, y, 0, y.length);
            cell.kernels.log(y, y.length);
        } else {
            for (int i = 0; i < y.length; i++) {
                y[i] = function.value(x[i]);
            }
        }
    }

    @Override
    public Curvature curvature() {
        return switch (function) {
            case SQUARE, EXP, LOG1P_EXP -> Curvature.CONVEX;
            default -> Curvature.UNKNOWN;
        };
    }

    @Override
    public void propagate(Cell cell) {
        Cell operand = cell.operands[0];
        double[] adjoint = cell.adjoint;
        for (int i = 0; i < adjoint.length; i++) {
            if (adjoint[i] != 0) {
                operand.adjoint[i] += adjoint[i] * function.slope(operand.value[i], cell.value[i]);
            }
        }
    }
}
