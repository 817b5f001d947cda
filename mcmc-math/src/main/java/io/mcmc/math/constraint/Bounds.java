package io.mcmc.math.constraint;

import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.Constraint;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.graph.ScalarFunction;
import io.mcmc.math.simd.Elementary;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Elements between bounds, either of which may be infinite. A coordinate is the log of the distance from a single bound,
 * or the logit of the place between two. Bounds that leave no room give NaN.
 */
record Bounds(Shape shape, Var lower, Var upper) implements Constraint {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    Bounds {
        shape.matching(lower, "lower bound");
        shape.matching(upper, "upper bound");
        for (int at = 0; at < shape.size(); at++) {
            range(lower, upper, at);
        }
    }

    @Override
    public int dimension() {
        return shape.size();
    }

    @Override
    public List<Quantity> quantities(String name) {
        return shape.quantities(name, at -> range(lower, upper, at));
    }

    @Override
    public Mapped map(Var free) {
        // The compiler sees into the two commonest maps.
        if (isEverywhere(upper, INFINITY) && isEverywhere(lower, -INFINITY)) {
            return new Mapped(free, Var.of(0));
        }
        if (isEverywhere(upper, INFINITY) && isEverywhere(lower, 0)) {
            return new Mapped(free.exp(), free);
        }
        return new Mapped(Var.apply(new Value(), free, lower, upper), Var.apply(new LogJacobian(), free, lower, upper));
    }

    @Override
    public List<Var> arguments() {
        return List.of(lower, upper);
    }

    @Override
    public Optional<Box> box() {
        return Optional.of(new Box(lower, upper, false));
    }

    @Override
    public double[] unmap(double[] values, double[][] arguments) {
        double[] free = new double[dimension()];
        for (int at = 0; at < free.length; at++) {
            double from = Shape.element(arguments[0], at);
            double to = Shape.element(arguments[1], at);
            free[at] = from == -INFINITY && to == INFINITY
                    ? values[at]
                    : (from == -INFINITY ? 0 : Math.log(values[at] - from))
                            - (to == INFINITY ? 0 : Math.log(to - values[at]));
        }
        return free;
    }

    /** A bound that is a parameter may itself be unbounded. */
    @Override
    public boolean isBounded() {
        return isFinite(lower) && isFinite(upper);
    }

    private static boolean isFinite(Var bound) {
        return bound.isConstant() && Arrays.stream(bound.values()).allMatch(Double::isFinite);
    }

    private static boolean isEverywhere(Var bound, double value) {
        return bound.isConstant() && Arrays.stream(bound.values()).allMatch(each -> each == value);
    }

    private static Support range(Var lower, Var upper, int at) {
        return new Support(
                lower.isConstant() ? Shape.element(lower.values(), at) : -INFINITY,
                upper.isConstant() ? Shape.element(upper.values(), at) : INFINITY);
    }

    private static double logistic(double x) {
        return 1 / (1 + Elementary.exp(-x));
    }

    /** Measured from the nearer bound, and kept off it, where a density may be infinite. */
    private record Value() implements ScalarFunction {
        @Override
        public double value(double x, double from, double to) {
            if (!(from < to) || (from == -INFINITY && to == INFINITY)) {
                return from < to ? x : Double.NaN;
            }
            double value;
            if (from == -INFINITY || to == INFINITY) {
                value = to == INFINITY ? from + Elementary.exp(x) : to - Elementary.exp(-x);
            } else {
                value = x < 0 ? from + (to - from) * logistic(x) : to - (to - from) * logistic(-x);
            }
            return Math.max(Math.nextUp(from), Math.min(Math.nextDown(to), value));
        }

        @Override
        public double slope(double x, double from, double to, double value, int operand) {
            if (from > -INFINITY && to < INFINITY) {
                return operand == 0 ? (to - from) * logistic(x) * logistic(-x) : logistic(operand == 1 ? -x : x);
            }
            if (operand > 0) {
                return Double.isFinite(operand == 1 ? from : to) ? 1 : 0;
            }
            return from > -INFINITY ? Elementary.exp(x) : to < INFINITY ? Elementary.exp(-x) : 1;
        }
    }

    private record LogJacobian() implements ScalarFunction {
        @Override
        public double value(double x, double from, double to) {
            if (!(from < to)) {
                return Double.NaN;
            }
            if (from > -INFINITY && to < INFINITY) {
                return Elementary.log(to - from) - Math.abs(x) - 2 * Elementary.log(1 + Elementary.exp(-Math.abs(x)));
            }
            return from > -INFINITY ? x : to < INFINITY ? -x : 0;
        }

        @Override
        public double slope(double x, double from, double to, double value, int operand) {
            if (operand > 0) {
                return (operand == 1 ? -1 : 1) / (to - from);
            }
            if (from > -INFINITY && to < INFINITY) {
                return 1 - 2 * logistic(x);
            }
            return from > -INFINITY ? 1 : to < INFINITY ? -1 : 0;
        }
    }
}
