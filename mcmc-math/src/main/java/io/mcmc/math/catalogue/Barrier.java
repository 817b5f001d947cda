package io.mcmc.math.catalogue;

import io.mcmc.math.graph.Curvature;
import io.mcmc.math.graph.ScalarFunction;

/**
 * Zero where the first operand lies from the second to the third, and negative infinity elsewhere. Added to a concave log
 * density it leaves one that the compiler can still prove concave, which a comparison would not.
 */
enum Barrier implements ScalarFunction {
    FUNCTION;

    @Override
    public double value(double x, double lower, double upper) {
        return x >= lower && x <= upper ? 0 : x < lower || x > upper ? Double.NEGATIVE_INFINITY : Double.NaN;
    }

    @Override
    public double slope(double x, double lower, double upper, double value, int operand) {
        return 0;
    }

    @Override
    public Curvature curvature() {
        return Curvature.CONCAVE;
    }
}
