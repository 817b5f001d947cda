package io.mcmc.models.changepoint.model;

import io.mcmc.math.regression.Cases;
import io.mcmc.math.regression.Predictors;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Predictions from the last regime. */
final class Forecast extends Cases {
    private final Predictors x;
    private final Outcome outcome;
    private final int start;
    private final int size;

    /** For draws that hold the regime's parameters, {@code size} in all, from {@code start} on. */
    Forecast(Predictors x, Outcome outcome, int start, int size) {
        super(x.design(), outcome.categories());
        this.x = x;
        this.outcome = outcome;
        this.start = start;
        this.size = size;
    }

    @Override
    public void predict(double[] draw, int from, int to, RandomGenerator random, double[] means, double[] outcomes) {
        double[] parameters = Arrays.copyOfRange(draw, start, start + size);
        for (int index = from; index < to; index++) {
            if (outcome.categories().isEmpty()) {
                means[index - from] = outcome.mean(x, row(index), parameters);
                outcomes[index - from] = outcome.simulate(x, row(index), parameters, random);
            } else {
                means[index - from] = outcome.probability(x, row(index), parameters, category(index));
                outcomes[index - from] = toss(means[index - from], random);
            }
        }
    }
}
