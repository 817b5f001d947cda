package io.mcmc.math.constraint;

import io.mcmc.api.Quantity;
import io.mcmc.math.autodiff.Constraint;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.distribution.SpecialFunctions;
import java.util.Arrays;
import java.util.List;

/**
 * The direction of a point from a centre. Any one-to-one map would cut the sphere open, and split a posterior that lies
 * across the cut. So the distance is a further coordinate, with a chi density of its own that is part of the log
 * Jacobian. The origin lies at that density's mode, along the first axis.
 */
record UnitVector(Shape shape) implements Constraint {
    /** The distance is then 3 give or take 0.7, which keeps a sampler from the centre, where the direction turns fast. */
    private static final int LEAST_FREEDOM = 10;

    UnitVector {
        if (shape.size() < 2) {
            throw new IllegalArgumentException("a unit vector needs at least 2 elements");
        }
    }

    @Override
    public int dimension() {
        return shape.size();
    }

    @Override
    public List<Quantity> quantities(String name) {
        return shape.quantities(name, at -> Constraints.CORRELATION);
    }

    @Override
    public Mapped map(Var free) {
        double[] origin = new double[dimension()];
        origin[0] = radius();
        Var point = free.plus(Var.of(origin));
        Var square = point.square().sum();
        double logNormaliser = (0.5 * freedom() - 1) * Math.log(2) + SpecialFunctions.logGamma(0.5 * freedom());
        return new Mapped(
                point.over(square.sqrt()),
                square.log()
                        .times(freedom() - dimension())
                        .minus(square)
                        .times(0.5)
                        .minus(logNormaliser));
    }

    @Override
    public double[] unmap(double[] values, double[][] arguments) {
        double[] free = new double[dimension()];
        Arrays.setAll(free, at -> radius() * (at == 0 ? values[at] - 1 : values[at]));
        return free;
    }

    @Override
    public boolean isBounded() {
        return true;
    }

    @Override
    public boolean isOneToOne() {
        return false;
    }

    private int freedom() {
        return Math.max(LEAST_FREEDOM, dimension());
    }

    private double radius() {
        return Math.sqrt(freedom() - 1);
    }
}
