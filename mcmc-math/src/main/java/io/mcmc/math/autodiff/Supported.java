package io.mcmc.math.autodiff;

import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A {@link Support} as a constraint, for a model that has other constraints and so maps all its parameters itself. */
record Supported(List<String> names, Support support) implements Constraint {
    @Override
    public int dimension() {
        return names.size();
    }

    @Override
    public List<Quantity> quantities(String name) {
        List<Quantity> quantities = new ArrayList<>();
        for (String element : names) {
            quantities.add(Quantity.within(element, support));
        }
        return quantities;
    }

    /** A value that has rounded onto its bound has no density. */
    @Override
    public Mapped map(Var free) {
        if (support.isReal()) {
            return new Mapped(free, Var.of(0));
        }
        Var lower = Var.of(support.lower());
        Var upper = Var.of(support.upper());
        Var values = Double.isFinite(support.lower()) ? lower.plus(free.exp()) : upper.minus(free.exp());
        Var logJacobian = free;
        if (isBounded()) {
            Var width = upper.minus(lower);
            values = Var.ifElse(
                    free.apply(Binary.LESS, Var.of(0)),
                    lower.plus(width.times(free.apply(Unary.INVERSE_LOGIT))),
                    upper.minus(width.times(free.negate().apply(Unary.INVERSE_LOGIT))));
            logJacobian =
                    width.log().plus(free).minus(free.apply(Unary.LOG1P_EXP).times(2));
        }
        Var inside = lower.apply(Binary.LESS, values).apply(Binary.AND, values.apply(Binary.LESS, upper));
        return new Mapped(values, Var.ifElse(inside, logJacobian, Var.of(Double.NEGATIVE_INFINITY)));
    }

    @Override
    public double[] unmap(double[] values, double[][] arguments) {
        double[] free = values.clone();
        for (int i = 0; i < free.length && !support.isReal(); i++) {
            double above = Math.log(values[i] - support.lower());
            double below = Math.log(support.upper() - values[i]);
            free[i] = isBounded() ? above - below : Double.isFinite(support.lower()) ? above : below;
        }
        return free;
    }

    @Override
    public boolean isBounded() {
        return Double.isFinite(support.lower()) && Double.isFinite(support.upper());
    }

    @Override
    public Optional<Box> box() {
        return Optional.of(new Box(Var.of(support.lower()), Var.of(support.upper()), false));
    }
}
