package io.mcmc.math.autodiff;

import io.mcmc.math.simd.Kernels;

/** The operations that turn vectors into a scalar. */
enum Reduction implements Operation {
    SUM {
        @Override
        public void evaluate(Cell cell) {
            double[] terms = cell.operands[0].value;
            cell.value[0] = cell.kernels.sum(terms, terms.length);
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
            double[] first = cell.operands[0].value;
            cell.value[0] = cell.kernels.dot(first, cell.operands[1].value, first.length);
        }

        @Override
        public void propagate(Cell cell) {
            for (int side = 0; side < 2; side++) {
                if (cell.operands[side].varies && cell.adjoint[0] != 0) {
                    double[] other = cell.operands[1 - side].value;
                    Kernels.axpy(cell.adjoint[0], other, cell.operands[side].adjoint, 0, other.length);
                }
            }
        }
    },

    /**
     * The sum of {@link Unary#LOG1P_EXP}, on which logistic likelihoods spend their time. It takes the logarithms of
     * products, so its rounding error is absolute, as suits a log density.
     */
    SUM_LOG1P_EXP {
        @Override
        public Curvature curvature() {
            return Curvature.CONVEX;
        }

        @Override
        public int scratchSize(Var[] operands) {
            return operands[0].size();
        }

        @Override
        public void evaluate(Cell cell) {
            double[] x = cell.operands[0].value;
            double[] work = cell.scratch;
            for (int i = 0; i < x.length; i++) {
                work[i] = Math.max(x[i], 0);
            }
            double positiveParts = cell.kernels.sum(work, x.length);
            for (int i = 0; i < x.length; i++) {
                work[i] = -Math.abs(x[i]);
            }
            cell.kernels.exp(work, x.length);
            for (int i = 0; i < x.length; i++) {
                work[i] += 1;
            }
            cell.value[0] = positiveParts + cell.kernels.sumLog(work, x.length);
        }

        @Override
        public void propagate(Cell cell) {
            double[] x = cell.operands[0].value;
            double[] target = cell.operands[0].adjoint;
            double[] work = cell.scratch;
            double adjoint = cell.adjoint[0];
            if (adjoint != 0) {
                for (int i = 0; i < x.length; i++) {
                    target[i] += adjoint * (0.5 + Math.copySign(1 / work[i] - 0.5, x[i]));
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
    }
}
