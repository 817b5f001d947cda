package io.mcmc.math.graph;

import java.util.Arrays;

/**
 * A primitive of fixed sizes whose output is either all there or all NaN. An output that is not used, as in a branch not
 * taken, adds nothing to the gradient even where it is NaN. Every array may be longer than what it holds.
 */
public abstract class AbstractPrimitive implements Primitive {
    private final int outputSize;
    private final int scratchSize;

    protected AbstractPrimitive(int outputSize, int scratchSize) {
        this.outputSize = outputSize;
        this.scratchSize = scratchSize;
    }

    /** As {@link #evaluate}, but tells whether there is a value. */
    protected abstract boolean forward(double[][] inputs, double[] output, double[] scratch);

    /** As {@link #addAdjoints}, given that some element of the output's adjoint is not zero. */
    protected abstract void reverse(
            double[][] inputs, double[] output, double[] scratch, double[] adjoint, double[][] inputAdjoints);

    @Override
    public final int outputSize() {
        return outputSize;
    }

    @Override
    public final int scratchSize() {
        return scratchSize;
    }

    @Override
    public final void evaluate(double[][] inputs, double[] output, double[] scratch) {
        if (!forward(inputs, output, scratch)) {
            Arrays.fill(output, 0, outputSize, Double.NaN);
        }
    }

    @Override
    public final void addAdjoints(
            double[][] inputs, double[] output, double[] scratch, double[] outputAdjoint, double[][] inputAdjoints) {
        for (int i = 0; i < outputSize; i++) {
            if (outputAdjoint[i] != 0) {
                reverse(inputs, output, scratch, outputAdjoint, inputAdjoints);
                return;
            }
        }
    }
}
