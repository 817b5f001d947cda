package io.mcmc.math.autodiff;

/** One step of a recorded calculation. It keeps nothing that changes, since threads share it. */
interface Operation {
    /** Writes the cell's value from its operands' values. */
    void evaluate(Cell cell);

    /**
     * Adds to the adjoint of each operand that varies. An element whose own adjoint is zero must add nothing even if its
     * derivative is not finite, so that a branch which was not taken leaves no trace.
     */
    void propagate(Cell cell);

    /** The length of the cell's scratch array, which carries what {@link #evaluate} found to {@link #propagate}. */
    default int scratchSize(Var[] operands) {
        return 0;
    }

    /** The curvature of the result as a function of its only operand. */
    default Curvature curvature() {
        return Curvature.UNKNOWN;
    }

    /** Roughly how many multiplications an evaluation takes, given the size of its result. */
    default long cost(int size) {
        return size;
    }
}
