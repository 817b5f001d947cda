package io.mcmc.models.popdyn.growth;

import io.mcmc.api.Support;
import io.mcmc.models.popdyn.common.PriorReader;
import io.mcmc.models.popdyn.common.Unknown;

/** How the log of abundance changes in a year, apart from process error. */
enum Law {
    EXPONENTIAL(Support.REAL, "normal(0,0.5)", 0),
    GOMPERTZ(new Support(0, 2), "uniform(0,2)", 0.5),
    RICKER(Support.POSITIVE, "lognormal(-1,1)", 0.4);

    private final double lowestRate;
    private final double highestRate;
    private final String ratePrior;
    private final double guess;

    Law(Support rates, String ratePrior, double guess) {
        lowestRate = rates.lower();
        highestRate = rates.upper();
        this.ratePrior = ratePrior;
        this.guess = guess;
    }

    Unknown rate(PriorReader priors) {
        return priors.get("r", new Support(lowestRate, highestRate), ratePrior, guess);
    }

    /** A rate for each kind of dynamics: slow drift, quick return to K, and overshooting it. */
    double[] rivalRates() {
        return switch (this) {
            case EXPONENTIAL -> new double[] {0};
            case GOMPERTZ -> new double[] {0.05, 1, 1.9};
            case RICKER -> new double[] {0.05, 1, 2.3};
        };
    }

    boolean hasCapacity() {
        return this != EXPONENTIAL;
    }

    /** Next year's expected log abundance, given this year's. */
    double next(double state, double rate, double logCapacity) {
        return state
                + switch (this) {
                    case EXPONENTIAL -> rate;
                    case GOMPERTZ -> rate * (logCapacity - state);
                    case RICKER -> rate * (1 - Math.exp(state - logCapacity));
                };
    }

    /** The slope of {@link #next} in the state, given its value there. */
    double slope(double state, double next, double rate) {
        return switch (this) {
            case EXPONENTIAL -> 1;
            case GOMPERTZ -> 1 - rate;
            case RICKER -> 1 - rate + next - state;
        };
    }
}
