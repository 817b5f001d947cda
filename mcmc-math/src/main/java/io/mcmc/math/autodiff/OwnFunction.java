package io.mcmc.math.autodiff;

import io.mcmc.math.graph.Curvature;
import io.mcmc.math.graph.ScalarFunction;
import java.util.function.DoubleUnaryOperator;

/** A function of one number that comes as Java code. */
final class OwnFunction implements ScalarFunction {
    private final Curvature curvature;
    private final DoubleUnaryOperator function;
    private final DoubleUnaryOperator derivative;

    OwnFunction(DoubleUnaryOperator function, DoubleUnaryOperator derivative, Curvature curvature) {
        this.function = function;
        this.derivative = derivative;
        this.curvature = curvature;
    }

    @Override
    public double value(double a, double b, double c) {
        return function.applyAsDouble(a);
    }

    @Override
    public double slope(double a, double b, double c, double value, int operand) {
        return derivative.applyAsDouble(a);
    }

    @Override
    public Curvature curvature() {
        return curvature;
    }
}
