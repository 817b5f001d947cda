package io.mcmc.math.autodiff;

/** The operations that turn vectors into a scalar. */
enum Reduction implements Operation {
    SUM {
        @Override
        public void evaluate(Cell cell) {
            cell.value[0] = sum(cell.operands[0].value);
        }

        @Override
        public void propagate(Cell cell) {
            double[] target = cell.operands[0].adjoint;
            double adjoint = cell.adjoint[0];
            for (int i = 0; i < target.length; i++) {
                target[i] += adjoint;
            }
        }
    },

    DOT {
        @Override
        public void evaluate(Cell cell) {
            cell.value[0] = dot(cell.operands[0].value, cell.operands[1].value);
        }

        @Override
        public void propagate(Cell cell) {
            for (int side = 0; side < 2; side++) {
                if (cell.operands[side].varies && cell.adjoint[0] != 0) {
                    axpy(cell.adjoint[0], cell.operands[1 - side].value, cell.operands[side].adjoint);
                }
            }
        }
    },

    MAX {
        @Override
        public void evaluate(Cell cell) {
            double largest = Double.NEGATIVE_INFINITY;
            for (double each : cell.operands[0].value) {
                largest = Math.max(largest, each);
            }
            cell.value[0] = largest;
        }

        @Override
        public void propagate(Cell cell) {
            Cell operand = cell.operands[0];
            for (int i = 0; i < operand.value.length; i++) {
                if (operand.value[i] == cell.value[0]) {
                    operand.adjoint[i] += cell.adjoint[0];
                    return;
                }
            }
        }
    };

    static double sum(double[] x) {
        double sum = 0;
        for (double each : x) {
            sum += each;
        }
        return sum;
    }

    static double dot(double[] x, double[] y) {
        double sum = 0;
        for (int i = 0; i < x.length; i++) {
            sum += x[i] * y[i];
        }
        return sum;
    }

    static void axpy(double a, double[] x, double[] y) {
        for (int i = 0; i < x.length; i++) {
            y[i] += a * x[i];
        }
    }
}
