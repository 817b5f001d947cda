package io.mcmc.math.solver;

import io.mcmc.api.Support;
import io.mcmc.math.autodiff.Calculation;
import io.mcmc.math.autodiff.TargetBuilder;
import io.mcmc.math.autodiff.Var;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * A vector function, compiled with its derivatives. A point holds its arguments and then a weight for each of its values,
 * so that the gradient of the weighted sum holds a combination of the Jacobian's rows, and then the values themselves.
 */
final class CompiledFunction {
    private final int arguments;
    private final int size;
    private final Calculation values;
    private final Calculation weighted;

    /** @param what the function is called in messages */
    CompiledFunction(String what, int arguments, int size, UnaryOperator<Var> function) {
        this.arguments = arguments;
        this.size = size;
        // As the parameters of a model of its own, the point cannot be mixed up with one that the function has
        // captured.
        Var point = new TargetBuilder().vector("point", arguments + size, Support.REAL);
        try {
            Var result = function.apply(point.slice(0, arguments));
            if (result.size() != size) {
                throw new IllegalArgumentException("it gives " + result.size() + " values, not " + size);
            }
            values = new Calculation(result, arguments);
            weighted = new Calculation(result.times(point.slice(arguments, arguments + size)), arguments + size);
        } catch (IllegalArgumentException fault) {
            throw new IllegalArgumentException(
                    "In " + what + ", which may use only constants and its own arguments: " + fault.getMessage(),
                    fault);
        }
    }

    /** Room for a point, or for a gradient. */
    double[] newPoint() {
        return new double[arguments + size];
    }

    /** Where the weights start in a point, and the values in a gradient. */
    int arguments() {
        return arguments;
    }

    void evaluate(double[] point, double[] into) {
        values.evaluate(point, into, 0);
    }

    /** Writes the gradient of one of the values. */
    void differentiate(double[] point, int value, double[] gradient) {
        Arrays.fill(point, arguments, arguments + size, 0);
        point[arguments + value] = 1;
        differentiateWeighted(point, gradient);
    }

    /** Writes the gradient of the sum with the point's weights. */
    void differentiateWeighted(double[] point, double[] gradient) {
        weighted.logDensity(point, gradient);
    }

    /** The rest of the arguments from a place on, which may be none. */
    static Var rest(Var arguments, int from) {
        return from == arguments.size() ? Var.of() : arguments.slice(from, arguments.size());
    }
}
