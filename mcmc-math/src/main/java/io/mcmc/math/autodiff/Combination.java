package io.mcmc.math.autodiff;

/** A function of the matching elements of two operands. Arithmetic has loops of its own, which the JIT can vectorise. */
record Combination(Binary function) implements Operation {
    @Override
    public void evaluate(Cell cell) {
        double[] a = cell.operands[0].value;
        double[] b = cell.operands[1].value;
        double[] y = cell.value;
        switch (function) {
            case ADD -> addScaled(a, 1, b, y);
            case SUBTRACT -> addScaled(a, -1, b, y);
            case MULTIPLY -> {
                for (int i = 0; i < y.length; i++) {
                    y[i] = a[i] * b[i];
                }
            }
            case DIVIDE -> {
                for (int i = 0; i < y.length; i++) {
                    y[i] = a[i] / b[i];
                }
            }
            default -> {
                for (int i = 0; i < y.length; i++) {
                    y[i] = function.value(a[i], b[i]);
                }
            }
        }
    }

    @Override
    public void propagate(Cell cell) {
        if (cell.operands[0].varies) {
            propagate(cell, true);
        }
        if (cell.operands[1].varies) {
            propagate(cell, false);
        }
    }

    private void propagate(Cell cell, boolean toFirst) {
        double[] a = cell.operands[0].value;
        double[] b = cell.operands[1].value;
        double[] adjoint = cell.adjoint;
        double[] target = cell.operands[toFirst ? 0 : 1].adjoint;
        switch (function) {
            case ADD -> addScaled(target, 1, adjoint, target);
            case SUBTRACT -> addScaled(target, toFirst ? 1 : -1, adjoint, target);
            case MULTIPLY -> {
                double[] other = toFirst ? b : a;
                for (int i = 0; i < adjoint.length; i++) {
                    if (adjoint[i] != 0) {
                        target[i] += adjoint[i] * other[i];
                    }
                }
            }
            default -> {
                for (int i = 0; i < adjoint.length; i++) {
                    if (adjoint[i] != 0) {
                        double y = cell.value[i];
                        target[i] += adjoint[i]
                                * (toFirst ? function.firstSlope(a[i], b[i], y) : function.secondSlope(a[i], b[i], y));
                    }
                }
            }
        }
    }

    private static void addScaled(double[] a, double scale, double[] b, double[] sum) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] = a[i] + scale * b[i];
        }
    }
}
