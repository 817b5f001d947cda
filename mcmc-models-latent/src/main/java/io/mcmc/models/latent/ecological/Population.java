package io.mcmc.models.latent.ecological;

import io.mcmc.math.distribution.Variates;
import io.mcmc.math.sample.Moments;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** How one row's logits hang together across the tables, with that row's level and variance, in one chain. */
abstract class Population {
    final RowPrior prior;
    final int size;
    double level;
    double variance;

    Population(RowPrior prior, int size) {
        this.prior = prior;
        this.size = size;
    }

    /** What the logits' density has over twice the variance, in its exponent. */
    abstract double squares(double[] logits, double atLevel);

    /** The change in the log prior if one logit changed. */
    abstract double logRatio(double[] logits, int table, double change);

    /** Takes note of the change in one logit. */
    abstract void moved(double change);

    /** How many dimensions a scaling of the logits about the level stretches. */
    abstract int stretched();

    /** Draws or recomputes the level. */
    abstract void renewLevel(double[] logits, RandomGenerator random);

    /** The log prior with the variance integrated out. */
    final double logDensity(double[] logits, double atLevel) {
        return prior.logDensityOfLevel(atLevel)
                - (prior.shape() + size / 2.0) * Math.log(prior.scale() + squares(logits, atLevel) / 2);
    }

    /** Draws the variance, which must follow any move that integrated it out, and then the level. */
    final void renew(double[] logits, RandomGenerator random) {
        variance = (prior.scale() + squares(logits, level) / 2) / Variates.gamma(random, prior.shape() + size / 2.0);
        renewLevel(logits, random);
    }

    /** Logits that are independent and normal about the level. */
    static final class Exchangeable extends Population {
        Exchangeable(RowPrior prior, int size) {
            super(prior, size);
        }

        @Override
        double squares(double[] logits, double atLevel) {
            double sum = 0;
            for (double logit : logits) {
                sum += (logit - atLevel) * (logit - atLevel);
            }
            return sum;
        }

        @Override
        double logRatio(double[] logits, int table, double change) {
            return -change * (logits[table] - level + change / 2) / variance;
        }

        @Override
        void moved(double change) {}

        @Override
        int stretched() {
            return size;
        }

        @Override
        void renewLevel(double[] logits, RandomGenerator random) {
            double precision = size / variance + 1 / prior.variance();
            double pull = size * Moments.mean(logits) / variance + prior.mean() / prior.variance();
            level = pull / precision + random.nextGaussian() / Math.sqrt(precision);
        }
    }

    /** Logits that are drawn towards their neighbours. The level is their mean. */
    static final class Linked extends Population {
        private final Neighbours graph;
        private final double[] degrees;

        Linked(RowPrior prior, Neighbours graph) {
            super(prior, graph.order().length);
            this.graph = graph;
            degrees = Arrays.stream(graph.weights())
                    .mapToDouble(weights -> Arrays.stream(weights).sum())
                    .toArray();
        }

        @Override
        double squares(double[] logits, double atLevel) {
            return graph.roughness(logits);
        }

        @Override
        double logRatio(double[] logits, int table, double change) {
            double shift = change / size;
            return -change * (graph.pull(logits, table) + degrees[table] * change / 2) / variance
                    - shift * (level - prior.mean() + shift / 2) / prior.variance();
        }

        @Override
        void moved(double change) {
            level += change / size;
        }

        @Override
        int stretched() {
            return size - 1;
        }

        @Override
        void renewLevel(double[] logits, RandomGenerator random) {
            level = Moments.mean(logits);
        }
    }
}
