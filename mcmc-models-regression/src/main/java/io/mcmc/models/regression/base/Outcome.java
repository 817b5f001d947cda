package io.mcmc.models.regression.base;

import io.mcmc.api.Design;
import io.mcmc.api.Quantity;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;

/** A response's distribution, given its linear predictor and the values of the parameters that follow the coefficients. */
public interface Outcome {
    /** The log likelihood of a fitted row, with every constant. */
    double logLikelihood(int row, double eta, double[] extras);

    /** The expected response; for a categorical one, the probability of the category. */
    double mean(double eta, double[] extras, double trials, int category);

    /**
     * The mean of {@link #mean} when the linear predictor is normal around eta. The default is for the log link; a
     * discrete outcome with another link must override it to take group terms.
     */
    default double meanOver(double eta, double variance, double[] extras, double trials, int category) {
        return mean(eta + variance / 2, extras, trials, category);
    }

    double simulate(double eta, double[] extras, double trials, RandomGenerator random);

    /** The categories, if the response is predicted as the probability of each. */
    default List<String> categories() {
        return List.of();
    }

    /** The number of trials in each of some new rows. */
    default IntToDoubleFunction trials(Design newRows, Consumer<String> notes) {
        return row -> 1;
    }

    /** What is reported besides the parameters. */
    default List<Quantity> derived() {
        return List.of();
    }

    /** The value of a derived quantity. */
    default double derive(int index, double[] extras) {
        throw new IndexOutOfBoundsException(index);
    }
}
