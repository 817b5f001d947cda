package io.mcmc.models.regression.base;

import io.mcmc.api.Derived;
import io.mcmc.api.Estimand;
import io.mcmc.api.InputException;
import io.mcmc.api.Observations;
import io.mcmc.api.Pointwise;
import io.mcmc.api.Predictive;
import io.mcmc.api.Quantity;
import io.mcmc.api.Replicable;
import io.mcmc.api.ResponseScale;
import io.mcmc.api.Table;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.regression.Cases;
import io.mcmc.math.regression.NormalMeans;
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
import org.jspecify.annotations.Nullable;

/** A model in which each row's response depends on one linear predictor. */
public abstract class SingleIndex implements Derived, Pointwise, Replicable, Predictive {
    private final Predictors x;
    private final Observations observations;
    private final Outcome outcome;
    private final int extraCount;
    private final BiFunction<Predictors, Consumer<String>, Scheme.Effects> effectsOn;
    private final Scheme.Effects effects;
    private final Scheme.Effects sharedEffects;
    private final List<Quantity> parameters;
    private final List<Quantity> derived;

    /** The place in a draw of {@code sigma2}, which a model has if its errors are normal; else -1. */
    private final int errorVariance;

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
        sharedEffects = effects.sharedOnly();
        derived = outcome.derived();
        List<Quantity> others = new ArrayList<>(parameters.subList(x.columns().length, parameters.size()));
        others.addAll(derived);
        int found = others.stream().map(Quantity::name).toList().indexOf("sigma2");
        errorVariance = found < 0 ? -1 : x.columns().length + found;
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
        effects.add(draw, from, to, out, new double[to - from]);
        for (int row = from; row < to; row++) {
            out[row - from] = outcome.logLikelihood(row, out[row - from], extras);
        }
    }

    @Override
    public void integratedLogLikelihoods(double[] draw, int from, int to, double[] out) {
        if (sharedEffects.equals(effects)) {
            logLikelihoods(draw, from, to, out);
            return;
        }
        double[] extras = extras(draw);
        double[] variances = new double[to - from];
        x.combine(draw, from, to, out);
        double[] drawn = Arrays.copyOf(out, to - from);
        effects.add(draw, from, to, drawn, variances);
        sharedEffects.add(draw, from, to, out, variances);
        for (int i = 0; i < to - from; i++) {
            int row = from + i;
            if (variances[i] == 0) {
                out[i] = outcome.logLikelihood(row, out[i], extras);
            } else if (errorVariance >= 0) {
                double sd = Math.sqrt(draw[errorVariance] + variances[i]);
                out[i] = StandardNormal.logDensity((observations.values()[row] - out[i]) / sd) - Math.log(sd);
            } else {
                out[i] = RowEffect.logMean(
                        eta -> outcome.logLikelihood(row, eta, extras), out[i], variances[i], drawn[i]);
            }
        }
    }

    @Override
    public void replicate(double[] draw, RandomGenerator random, double[] values) {
        double[] extras = extras(draw);
        double[] trials = observations.trials();
        x.combine(draw, 0, x.rows(), values);
        effects.add(draw, 0, x.rows(), values, new double[x.rows()]);
        for (int row = 0; row < x.rows(); row++) {
            values[row] = outcome.simulate(values[row], extras, trials.length == 0 ? 1 : trials[row], random);
        }
    }

    @Override
    public boolean hasGroups() {
        return !effects.equals(Scheme.Effects.NONE);
    }

    @Override
    public Predictor predictor(Table rows, Consumer<String> notes) {
        return predictor(rows, Estimand.USUAL, notes);
    }

    @Override
    public Predictor predictor(Table rows, Estimand estimand, Consumer<String> notes) {
        Predictors fresh = Predictors.of(x.design().applyTo(rows));
        return new Predictions(
                fresh,
                outcome.trials(fresh.design(), notes),
                effectsOn.apply(fresh, notes).under(estimand.groups()),
                estimand.scale());
    }

    private final class Predictions extends Cases {
        private final Predictors fresh;
        private final IntToDoubleFunction trials;
        private final Scheme.Effects ofGroups;
        private final ResponseScale scale;
        private final boolean transformed;

        Predictions(Predictors fresh, IntToDoubleFunction trials, Scheme.Effects ofGroups, ResponseScale scale) {
            super(fresh.design(), outcome.categories());
            this.fresh = fresh;
            this.trials = trials;
            this.ofGroups = ofGroups;
            this.scale = scale;
            transformed = !scale.equals(ResponseScale.SAME);
        }

        @Override
        public double trials(int index) {
            return trials.applyAsDouble(row(index));
        }

        @Override
        public void predict(
                double[] draw, int from, int to, RandomGenerator random, double[] means, double[] outcomes) {
            write(draw, from, to, random, means, outcomes);
        }

        @Override
        public void expect(double[] draw, int from, int to, RandomGenerator random, double[] means) {
            write(draw, from, to, random, means, null);
        }

        private void write(
                double[] draw, int from, int to, RandomGenerator random, double[] means, double @Nullable [] outcomes) {
            double[] extras = extras(draw);
            double[] eta = new double[row(to - 1) + 1 - row(from)];
            double[] variances = new double[eta.length];
            fresh.combine(draw, row(from), row(to - 1) + 1, eta);
            ofGroups.add(draw, row(from), row(to - 1) + 1, eta, variances);
            boolean categorical = !outcome.categories().isEmpty();
            for (int i = from; i < to; i++) {
                double own = eta[row(i) - row(from)];
                double variance = variances[row(i) - row(from)];
                means[i - from] = mean(i, own, variance, draw, extras);
                if (outcomes != null) {
                    double drawn = variance > 0 ? own + Math.sqrt(variance) * random.nextGaussian() : own;
                    outcomes[i - from] = categorical
                            ? toss(means[i - from], random)
                            : scale.undo(outcome.simulate(drawn, extras, trials(i), random));
                }
            }
        }

        private double mean(int index, double eta, double variance, double[] draw, double[] extras) {
            if (errorVariance >= 0 && (transformed || variance > 0)) {
                return NormalMeans.untransformed(scale, eta, draw[errorVariance] + variance, observations.limits());
            }
            // A transformed response without normal errors is predicted by a quantile, which transforms as it stands.
            return variance > 0
                    ? outcome.meanOver(eta, variance, extras, trials(index), category(index))
                    : scale.undo(outcome.mean(eta, extras, trials(index), category(index)));
        }
    }
}
