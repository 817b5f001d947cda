package io.mcmc.models.regression.multilevel;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Quantity;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Workers;
import io.mcmc.math.regression.Predictors;
import io.mcmc.models.regression.base.Extra;
import io.mcmc.models.regression.base.Scheme;
import io.mcmc.sampling.ExactSampler;
import io.mcmc.sampling.Samplers;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Samples all of a grouped regression's parameters together. */
record JointScheme(Grouped model, Function<Workers, Conditional> data) implements Scheme {
    /** Up to this many parameters, a dense metric or an independence proposal may pay. */
    private static final int FEW = 60;

    /** With so few levels the coefficients' tails are like a t's on 3 degrees of freedom, which a proposal can miss. */
    private static final int FEW_LEVELS = 4;

    @Override
    public List<Quantity> parameters() {
        return model.parameters();
    }

    @Override
    public List<Extra> extras() {
        return model.pooled().extras();
    }

    @Override
    public Effects effects(Predictors rows, Consumer<String> notes) {
        return model.effectsOn(rows, notes);
    }

    private JointPosterior posterior(Workers workers) {
        Conditional given = data.apply(workers);
        return Approximation.of(model.pooled().priorOnly() ? new Unobserved(given.rows()) : given, workers);
    }

    @Override
    public Coordinates coordinates() {
        return posterior(Workers.SERIAL);
    }

    @Override
    public Sampler sampler(SamplingContext context) {
        if (model.pooled().priorOnly()) {
            return new ExactSampler(model::samplePrior);
        }
        JointPosterior posterior = posterior(context.workers());
        boolean funnel = model.terms().stream().anyMatch(term -> term.levels <= FEW_LEVELS);
        return posterior.hasSingleMode() && (posterior.dimension() > FEW || funnel)
                ? Samplers.standardised(posterior)
                : ModeWatch.of(
                        Samplers.automatic(posterior, context),
                        posterior.modes(),
                        draw -> posterior.variances(model, draw));
    }

    private record Unobserved(Rows rows) implements Conditional {
        @Override
        public double logLikelihood(double[] unknowns, double[] point, double[] inUnknowns, double[] gradient) {
            Arrays.fill(gradient, 0);
            return 0;
        }

        @Override
        public Working roughly() {
            return new Working(new double[rows.count()], new double[rows.count()]);
        }

        @Override
        public Working around(double[] unknowns, double[] values) {
            return roughly();
        }
    }
}
