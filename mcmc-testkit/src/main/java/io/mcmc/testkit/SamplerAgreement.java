package io.mcmc.testkit;

import io.mcmc.api.Gradient;
import io.mcmc.api.Model;
import io.mcmc.api.OwnSampler;
import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.core.request.FitOptions;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.math.sample.Chains;
import io.mcmc.sampling.Samplers;
import java.util.Arrays;

/** A model's own sampler against a general sampler of its density, which share no code. */
final class SamplerAgreement {
    private static final int ESS = 8000;

    private SamplerAgreement() {}

    static void check(Fit fit) {
        Model model = fit.model();
        if (!(model instanceof OwnSampler) || !DensityChecks.hasDensity(model)) {
            throw new Check.Skip("The model has only one way to be sampled.");
        }
        String general = Samplers.coordinates(model) instanceof Gradient ? "nuts" : "slice";
        Run own = Fits.toEss(fit, ESS, 1).without(FitOptions.SAMPLER).run();
        Run other = Fits.toEss(fit, ESS, 2)
                .without(FitOptions.SAMPLER)
                .option(FitOptions.SAMPLER.name(), general)
                .run();
        if (!other.convergence().converged()) {
            throw new Check.Skip(general + " does not converge on this density, so there is nothing to compare with.");
        }
        int count = own.draws().quantities().size();
        for (int q = 0; q < count; q++) {
            QuantitySummary ours = own.summary().quantities().get(q);
            QuantitySummary theirs = other.summary().quantities().get(q);
            double noise =
                    Math.sqrt(1 / ours.mixing().ess() + 1 / theirs.mixing().ess());
            QuantitySummary.Quantiles at = theirs.quantiles();
            for (double value :
                    new double[] {at.lower(), at.lowerQuartile(), at.median(), at.upperQuartile(), at.upper()}) {
                double one = shareUpTo(own.draws().values(q), value);
                double two = shareUpTo(other.draws().values(q), value);
                double share = (one + two) / 2;
                if (Math.abs(one - two) > Fits.limit(5 * count) * noise * Math.sqrt(share * (1 - share))) {
                    throw new Check.Fault(ours.name() + " is at most " + value + " in " + (float) one
                            + " of the draws of " + own.state().sampler() + ", but in " + (float) two + " of those of "
                            + general + ".");
                }
            }
        }
    }

    private static double shareUpTo(double[][] chains, double value) {
        return Arrays.stream(Chains.pooled(chains))
                .map(x -> x <= value ? 1 : 0)
                .average()
                .orElseThrow();
    }
}
