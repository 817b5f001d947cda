package io.mcmc.math.graph;

/**
 * A function of up to three numbers, with its derivatives. Operands that it does not take are zero. It is called from
 * several threads at once, and also at arguments whose result is not used, so it gives NaN and never throws.
 */
public interface ScalarFunction {
    double value(double first, double second, double third);

    /** The derivative in the operand at an index, counted from 0, where the function has a value. */
    double slope(double first, double second, double third, double value, int operand);

    /** As a function of all its operands together. */
    default Curvature curvature() {
        return Curvature.UNKNOWN;
    }
}
