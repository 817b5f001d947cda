package io.mcmc.math.constraint;

import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.Constraint;
import io.mcmc.math.autodiff.Unary;
import io.mcmc.math.autodiff.Var;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Unbounded elements, each an offset plus a positive multiplier times its coordinate. */
record OffsetMultiplier(Shape shape, Var offset, Var multiplier) implements Constraint {
    OffsetMultiplier {
        shape.matching(offset, "offset");
        shape.matching(multiplier, "multiplier");
        if (multiplier.isConstant() && !Arrays.stream(multiplier.values()).allMatch(m -> m > 0 && Double.isFinite(m))) {
            throw new IllegalArgumentException("a multiplier must be positive and finite");
        }
    }

    @Override
    public int dimension() {
        return shape.size();
    }

    @Override
    public List<Quantity> quantities(String name) {
        return shape.quantities(name, at -> Support.REAL);
    }

    @Override
    public Mapped map(Var free) {
        Var scale = multiplier.apply(Unary.POSITIVE);
        return new Mapped(offset.plus(scale.times(free)), scale.log().times(scale.size() == 1 ? dimension() : 1));
    }

    @Override
    public List<Var> arguments() {
        return List.of(offset, multiplier);
    }

    @Override
    public Optional<Box> box() {
        return Optional.of(Box.WHOLE_SPACE);
    }

    @Override
    public double[] unmap(double[] values, double[][] arguments) {
        double[] free = new double[dimension()];
        Arrays.setAll(free, at -> (values[at] - Shape.element(arguments[0], at)) / Shape.element(arguments[1], at));
        return free;
    }

    @Override
    public boolean isBounded() {
        return false;
    }
}
