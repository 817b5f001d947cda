package io.mcmc.math.autodiff;

import io.mcmc.api.Quantity;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Unbounded elements, each an offset plus a positive multiplier times its coordinate. Either may be a scalar.
 *
 * @param unbounded counts and names the elements
 */
public record OffsetMultiplier(Constraint unbounded, Var offset, Var multiplier) implements Constraint {
    /** Refuses a fixed multiplier that is not positive. */
    public OffsetMultiplier {
        if (multiplier.isConstant() && !Arrays.stream(multiplier.values()).allMatch(m -> m > 0 && Double.isFinite(m))) {
            throw new IllegalArgumentException("a multiplier must be positive and finite");
        }
    }

    @Override
    public int dimension() {
        return unbounded.dimension();
    }

    @Override
    public List<Quantity> quantities(String name) {
        return unbounded.quantities(name);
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
        double[] offsets = arguments[0];
        double[] multipliers = arguments[1];
        double[] free = new double[dimension()];
        Arrays.setAll(free, at -> (values[at] - offsets[at % offsets.length]) / multipliers[at % multipliers.length]);
        return free;
    }

    @Override
    public boolean isBounded() {
        return false;
    }
}
