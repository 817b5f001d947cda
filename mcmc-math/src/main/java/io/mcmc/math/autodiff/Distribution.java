package io.mcmc.math.autodiff;

import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * A distribution with its arguments, which may depend on parameters. A univariate one applies element by element, and
 * repeats a scalar argument; a multivariate one is that of a single vector or matrix. Methods that take arrays get one
 * variate's arguments, in the order of {@link #arguments}.
 */
public interface Distribution {
    /** As users write it, such as {@code normal}. */
    String name();

    List<Var> arguments();

    /** Whether each element is a variate of its own. */
    boolean isUnivariate();

    /** Whether its density is a probability. */
    boolean isDiscrete();

    /** With every constant, for each variate. It is negative infinity outside the support, and NaN at invalid arguments. */
    Var logDensity(Var x);

    /** The log probability, for each variate, of lying above one bound and at most at another. Either may be infinite. */
    Optional<Var> logMass(Var lower, Var upper);

    /** Writes a variate. */
    void draw(double[][] arguments, RandomGenerator random, double[] variate);

    /** Writes the mean, which is NaN or infinite if there is none. */
    void mean(double[][] arguments, double[] mean);

    /** What is wrong with a variate, in words that follow its value, such as "is not a count", or with an argument. */
    Optional<String> fault(double[] variate, double[][] arguments);

    /**
     * The same before a fit: what is wrong whatever the arguments that depend on parameters turn out to be.
     *
     * @param known for each argument, whether it is data; any other is given as NaN
     */
    default Optional<String> dataFault(double[] variate, double[][] arguments, boolean[] known) {
        for (double value : variate) {
            if (Double.isNaN(value)) {
                return Optional.of(variate.length == 1 ? "is missing" : "has a missing element");
            }
        }
        for (boolean isData : known) {
            if (!isData) {
                return Optional.empty();
            }
        }
        return fault(variate, arguments);
    }
}
