package io.mcmc.models.changepoint.model;

import io.mcmc.math.regression.Predictors;
import java.util.List;
import java.util.random.RandomGenerator;

/** The response's distribution at a row of some predictors, given a regime's parameters. */
public interface Outcome {
    /** The expected response; for categories, the expected index. */
    double mean(Predictors x, int row, double[] parameters);

    /** A response, coded as the observations are. */
    double simulate(Predictors x, int row, double[] parameters, RandomGenerator random);

    /** The categories, if the response is one. */
    default List<String> categories() {
        return List.of();
    }

    /** The probability of one of the {@link #categories}. */
    default double probability(Predictors x, int row, double[] parameters, int category) {
        throw new IllegalStateException("the response has no categories");
    }

    /** The offset plus the row's predictors times the leading parameters. */
    static double linearPredictor(Predictors x, int row, double[] parameters) {
        double[] eta = new double[1];
        x.combine(parameters, row, row + 1, eta);
        return eta[0];
    }
}
