package io.mcmc.math.autodiff;

import java.util.Arrays;

/** The operations that only move numbers. */
enum Rearrangement implements Operation {
    /** A scalar in every element. */
    REPEAT {
        @Override
        public void evaluate(Cell cell) {
            Arrays.fill(cell.value, cell.operands[0].value[0]);
        }

        @Override
        public void propagate(Cell cell) {
            cell.operands[0].adjoint[0] += cell.kernels.sum(cell.adjoint, cell.adjoint.length);
        }
    },

    /** The operands end to end. */
    JOIN {
        @Override
        public void evaluate(Cell cell) {
            int start = 0;
            for (Cell part : cell.operands) {
                System.arraycopy(part.value, 0, cell.value, start, part.value.length);
                start += part.value.length;
            }
        }

        @Override
        public void propagate(Cell cell) {
            int start = 0;
            for (Cell part : cell.operands) {
                for (int i = 0; i < part.adjoint.length; i++) {
                    part.adjoint[i] += cell.adjoint[start + i];
                }
                start += part.value.length;
            }
        }
    },

    /** The second operand where the first is true, and the third where it is zero. */
    SELECT {
        @Override
        public void evaluate(Cell cell) {
            double[] condition = cell.operands[0].value;
            for (int i = 0; i < condition.length; i++) {
                cell.value[i] =
                        Double.isNaN(condition[i]) ? Double.NaN : cell.operands[condition[i] != 0 ? 1 : 2].value[i];
            }
        }

        @Override
        public void propagate(Cell cell) {
            double[] condition = cell.operands[0].value;
            for (int i = 0; i < condition.length; i++) {
                Cell taken = cell.operands[condition[i] != 0 ? 1 : 2];
                if (taken.varies) {
                    taken.adjoint[i] += cell.adjoint[i];
                }
            }
        }
    }
}
