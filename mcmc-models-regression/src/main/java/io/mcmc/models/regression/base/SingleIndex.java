package io.mcmc.models.regression.base;

import io.mcmc.api.Derived;
import io.mcmc.api.InputException;
import io.mcmc.api.Observations;
import io.mcmc.api.Pointwise;
import io.mcmc.api.Predictive;
import io.mcmc.api.Quantity;
import io.mcmc.api.Replicable;
import io.mcmc.api.Table;
import io.mcmc.math.regression.Cases;
import io.mcmc.math.regression.Predictors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;

/** A model in which each row's response depends on one linear predictor. */
public abstract class SingleIndex implements Derived, Pointwise, Replicable, Predictive {
    private final Predictors x;
    private final Observations observations;
    private final Outcome outcome;
    private final int extraCount;
    private final BiFunction<Predictors, Consumer<String>, Scheme.Effects> effectsOn;
    private final Scheme.Effects effects;
    private final List<Quantity> parameters;
    private final List<Quantity> derived;

    /** The parameters start with the coefficients, and then the given number of extras that the outcome sees. */
    protected SingleIndex(
            Predictors x,
            Observations observations,
            Outcome outcome,
            List<Quantity> parameters,
            int extraCount,
            BiFunction<Predictors, Consumer<String>, Scheme.Effects> effectsOn) {
        this.x = x;
        this.observations = observations;
        this.outcome = outcome;
        this.extraCount = extraCount;
        this.effectsOn = effectsOn;
        this.parameters = parameters;
        effects = effectsOn.apply(x, note -> {});
        derived = outcome.derived();
        List<Quantity> others = new ArrayList<>(parameters.subList(x.columns().length, parameters.size()));
        others.addAll(derived);
        Set<String> names = new HashSet<>(x.names());
        for (Quantity other : others) {
            if (names.contains(other.name())) {
                throw new InputException(
                        "The predictor " + other.name() + " has the name of one of the model's outputs. Write I("
                                + other.name() + ") in --formula, or rename the column.");
            }
        }
    }

    @Override
    public List<Quantity> parameters() {
        return parameters;
    }

    private double[] extras(double[] draw) {
        return Arrays.copyOfRange(draw, x.columns().length, x.columns().length + extraCount);
    }

    @Override
    public List<Quantity> derived() {
        return derived;
    }

    @Override
    public void derive(double[] draw, RandomGenerator random) {
        for (int i = 0; i < derived.size(); i++) {
            draw[parameters.size() + i] = outcome.derive(i, extras(draw));
        }
    }

    @Override
    public Observations observations() {
        return observations;
    }

    @Override
    public void logLikelihoods(double[] draw, int from, int to, double[] out) {
        double[] extras = extras(draw);
        x.combine(draw, from, to, out);
        effects.add(draw, from, to, out, () -> 0);
        for (int row = from; row < to; row++) {
            out[row - from] = outcome.logLikelihood(row, out[row - from], extras);
        }
    }

    @Override
    public void replicate(double[] draw, RandomGenerator random, double[] values) {
        double[] extras = extras(draw);
        double[] trials = observations.trials();
        x.combine(draw, 0, x.rows(), values);
        effects.add(draw, 0, x.rows(), values, () -> 0);
        for (int row = 0; row < x.rows(); row++) {
            values[row] = outcome.simulate(values[row], extras, trials.length == 0 ? 1 : trials[row], random);
        }
    }

    @Override
    public Predictor predictor(Table rows, Consumer<String> notes) {
        Predictors fresh = Predictors.of(x.design().applyTo(rows));
        IntToDoubleFunction trials = outcome.trials(fresh.design(), notes);
        Scheme.Effects ofGroups = effectsOn.apply(fresh, notes);
        boolean categorical = !outcome.categories().isEmpty();
        return new Cases(fresh.design(), outcome.categories()) {
            @Override
            public void predict(
                    double[] draw, int from, int to, RandomGenerator random, double[] means, double[] outcomes) {
                double[] extras = extras(draw);
                double[] eta = new double[row(to - 1) + 1 - row(from)];
                fresh.combine(draw, row(from), row(to - 1) + 1, eta);
                ofGroups.add(draw, row(from), row(to - 1) + 1, eta, random::nextGaussian);
                for (int i = from; i < to; i++) {
                    double own = eta[row(i) - row(from)];
                    double size = trials.applyAsDouble(row(i));
                    means[i - from] = outcome.mean(own, extras, size, category(i));
                    outcomes[i - from] =
                            categorical ? toss(means[i - from], random) : outcome.simulate(own, extras, size, random);
                }
            }
        };
    }
}
