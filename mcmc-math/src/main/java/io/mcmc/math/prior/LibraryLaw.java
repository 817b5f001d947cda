package io.mcmc.math.prior;

import io.mcmc.api.Support;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.apache.commons.statistics.distribution.ContinuousDistribution;

/** A distribution from Commons Statistics, with the derivative of its log density. */
record LibraryLaw(ContinuousDistribution distribution, DoubleUnaryOperator derivative) implements Law {
    @Override
    public Support support() {
        return new Support(distribution.getSupportLowerBound(), distribution.getSupportUpperBound());
    }

    @Override
    public double logDensity(double x) {
        return distribution.logDensity(x);
    }

    @Override
    public double slope(double x) {
        return derivative.applyAsDouble(x);
    }

    @Override
    public double logTail(double x, boolean above) {
        double tail = above ? distribution.survivalProbability(x) : distribution.cumulativeProbability(x);
        return tail < Double.MIN_NORMAL ? Double.NEGATIVE_INFINITY : Math.log(tail);
    }

    @Override
    public double quantile(double logTail, boolean above) {
        double tail = Math.exp(logTail);
        return above ? distribution.inverseSurvivalProbability(tail) : distribution.inverseCumulativeProbability(tail);
    }

    @Override
    public double sample(RandomGenerator random) {
        return distribution.createSampler(random::nextLong).sample();
    }
}
