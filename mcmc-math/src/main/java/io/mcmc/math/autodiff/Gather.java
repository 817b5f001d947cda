package io.mcmc.math.autodiff;

/** The operand's elements at some indices, which may repeat. */
record Gather(int[] indices) implements Operation {
    @Override
    public void evaluate(Cell cell) {
        double[] source = cell.operands[0].value;
        for (int i = 0; i < indices.length; i++) {
            cell.value[i] = source[indices[i]];
        }
    }

    @Override
    public void propagate(Cell cell) {
        double[] source = cell.operands[0].adjoint;
        for (int i = 0; i < indices.length; i++) {
            source[indices[i]] += cell.adjoint[i];
        }
    }
}
