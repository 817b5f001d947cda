package io.mcmc.math.catalogue;

import io.mcmc.math.catalogue.Parameter.Domain;
import io.mcmc.math.distribution.Variates;
import java.util.List;
import java.util.random.RandomGenerator;

/** The binomial distribution. */
final class Binomial implements Entry {
    @Override
    public List<Parameter> parameters() {
        return List.of(Domain.COUNT.named("trials"), Domain.PROBABILITY.named("probability"));
    }

    @Override
    public Extent support(Real[] a) {
        Real trials = a[0];
        return Extent.countsTo(trials);
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        Real trials = a[0];
        Real probability = a[1];
        return x.weighs(probability.log())
                .plus(trials.minus(x).weighs(probability.log1m()))
                .plus(Real.apply(BinaryFunction.LOG_CHOOSE, trials, x));
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        Real trials = a[0];
        Real probability = a[1];
        return new BinomialLogit().logTail(x, new Real[] {trials, Real.apply(UnaryFunction.LOGIT, probability)}, above);
    }

    @Override
    public double mean(double[] a) {
        double trials = a[0];
        double probability = a[1];
        return trials * probability;
    }

    @Override
    public double draw(double[] a, RandomGenerator random) {
        double trials = a[0];
        double probability = a[1];
        return (double) Variates.binomial(random, (long) trials, probability);
    }
}
