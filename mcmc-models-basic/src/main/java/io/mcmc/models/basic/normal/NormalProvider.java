package io.mcmc.models.basic.normal;

import io.mcmc.api.InputException;
import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Observations;
import io.mcmc.api.Option;
import io.mcmc.api.OwnSampler;
import io.mcmc.api.Request;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.models.basic.input.CompleteRows;
import io.mcmc.models.basic.input.Variable;
import io.mcmc.sampling.ExactSampler;
import java.util.List;
import java.util.Optional;

/** The mean and spread of normal data, under any independent priors. */
public final class NormalProvider implements ModelProvider {
    private static final Option<String> Y = Variable.option("y", "The measurements.");

    @Override
    public String name() {
        return "normal";
    }

    @Override
    public String description() {
        return "The mean and spread of normal data";
    }

    @Override
    public String help() {
        return "y ~ Normal(mu, sigma). The spread's prior may be on sigma, on the variance sigma2 or on the precision"
                + " tau; all three are reported.";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Y);
    }

    @Override
    public List<PriorHelp> priors() {
        return List.of(
                new PriorHelp("mu", "flat"),
                new PriorHelp("sigma", "flat in its logarithm"),
                new PriorHelp("sigma2", "in place of sigma's"),
                new PriorHelp("tau", "in place of sigma's"));
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--y 4.1,5.3,4.8,6.0,5.1,4.4 --prior 'mu=normal(5,2)' --prior 'sigma=exponential(1)'");
    }

    @Override
    public Model build(Request request) {
        Variable y = Variable.numbers(request, Y);
        CompleteRows rows = new CompleteRows(List.of(y.values()), request);
        NormalSample sample =
                NormalSample.of(new Observations(y.name(), rows.of(y.values()), new double[0], rows.indices(), false));
        NormalPriors priors = NormalPriors.of(request.priors());
        if (request.priorOnly()) {
            return new PriorOnly(sample, priors);
        }
        if (!Double.isFinite(sample.squares())) {
            throw new InputException("The squares of " + y.name() + " pass the largest number there is. Rescale it.");
        }
        if (sample.squares() == 0 && priors.onSpread().isEmpty()) {
            throw new InputException(y.name() + " has no two distinct values, so under the default prior the posterior"
                    + " is improper. State a prior, such as --prior 'sigma=lognormal(0,1)'.");
        }
        return priors.meanIsConjugate() ? new CollapsedNormal(sample, priors) : new NormalTarget(sample, priors);
    }

    private static final class PriorOnly extends NormalTarget implements OwnSampler {
        PriorOnly(NormalSample sample, NormalPriors priors) {
            super(sample.withoutLikelihood(), priors);
        }

        @Override
        public Sampler sampler(SamplingContext context) {
            return new ExactSampler((random, draw) -> {
                draw[0] = priors.onMean().orElseThrow().sample(random);
                draw[1] = priors.onSpread().orElseThrow().sample(random);
            });
        }
    }
}
