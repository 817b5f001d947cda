package io.mcmc.models.changepoint;

import io.mcmc.math.regression.Predictors;
import io.mcmc.models.changepoint.model.Outcome;
import java.util.random.RandomGenerator;

/** A response of 0 or 1, whose mean is the chance of a 1. */
interface Toss extends Outcome {
    @Override
    default double simulate(Predictors x, int row, double[] parameters, RandomGenerator random) {
        return random.nextDouble() < mean(x, row, parameters) ? 1 : 0;
    }
}
