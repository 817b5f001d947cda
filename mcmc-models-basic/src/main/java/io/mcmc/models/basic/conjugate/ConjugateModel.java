package io.mcmc.models.basic.conjugate;

import io.mcmc.api.Evidence;
import io.mcmc.api.Gradient;
import io.mcmc.api.Observations;
import io.mcmc.api.OwnEvidence;
import io.mcmc.api.OwnSampler;
import io.mcmc.api.Pointwise;
import io.mcmc.api.Prior;
import io.mcmc.api.Quantity;
import io.mcmc.api.Replicable;
import io.mcmc.api.Request;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Support;
import io.mcmc.api.Target;
import io.mcmc.math.autodiff.Var;
import io.mcmc.sampling.ExactSampler;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** One parameter whose posterior is of a known family, drawn from directly. */
final class ConjugateModel implements Target, Gradient, OwnSampler, OwnEvidence, Pointwise, Replicable {
    private final Quantity parameter;
    private final Likelihood likelihood;
    private final Prior posterior;
    private final double logEvidence;

    /** The distribution of each observation, given the parameter and a known number of the row's own. */
    interface Family {
        Var logDensities(Var values, Var known, Var parameter);

        double simulate(RandomGenerator random, double known, double parameter);
    }

    /** A family with its data; what is known of a row is its trials, exposure or standard deviation. */
    record Likelihood(Family family, Observations observations, double[] known) {
        Var logDensities(double parameter, int from, int to) {
            Var values = Var.of(Arrays.copyOfRange(observations.values(), from, to));
            return family.logDensities(values, Var.of(Arrays.copyOfRange(known, from, to)), Var.of(parameter));
        }
    }

    /** The prior is empty if it is improper. */
    ConjugateModel(Request request, Quantity parameter, Likelihood likelihood, Optional<Prior> prior, Prior updated) {
        this.parameter = parameter;
        this.likelihood = likelihood;
        boolean priorOnly = request.priorOnly();
        posterior = priorOnly ? prior.orElse(updated) : updated;
        request.note("The draws are independent, from " + parameter.name() + " ~ " + posterior + ".");
        logEvidence = priorOnly || prior.isEmpty() ? 0 : logEvidence(prior.get());
    }

    /** Bayes' rule, which holds at any value, solved for its denominator. */
    private double logEvidence(Prior prior) {
        double value = posterior.quantile(0.5);
        Support support = posterior.support();
        value = Math.max(support.lower() + Double.MIN_NORMAL, Math.min(value, Math.nextDown(support.upper())));
        double logLikelihood =
                likelihood.logDensities(value, 0, likelihood.known.length).sum().values()[0];
        return logLikelihood + prior.logDensity(value) - posterior.logDensity(value);
    }

    @Override
    public List<Quantity> parameters() {
        return List.of(parameter);
    }

    @Override
    public double logDensity(double[] point) {
        return posterior.logDensity(point[0]) + logEvidence;
    }

    @Override
    public double logDensity(double[] point, double[] gradient) {
        gradient[0] = posterior.slope(point[0]);
        return logDensity(point);
    }

    @Override
    public Sampler sampler(SamplingContext context) {
        return new ExactSampler((random, draw) -> draw[0] = posterior.sample(random));
    }

    @Override
    public Evidence evidence(SamplingContext context) {
        return new Evidence(logEvidence, 0, "exact");
    }

    @Override
    public Observations observations() {
        return likelihood.observations;
    }

    @Override
    public void logLikelihoods(double[] draw, int from, int to, double[] out) {
        System.arraycopy(likelihood.logDensities(draw[0], from, to).values(), 0, out, 0, to - from);
    }

    @Override
    public void replicate(double[] draw, RandomGenerator random, double[] values) {
        for (int i = 0; i < likelihood.known.length; i++) {
            values[i] = likelihood.family.simulate(random, likelihood.known[i], draw[0]);
        }
    }
}
