package io.mcmc.models.regression.counted;

import io.mcmc.api.Model;
import io.mcmc.api.Request;
import io.mcmc.math.likelihood.FamilyLikelihood;
import io.mcmc.math.likelihood.Poisson;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.models.regression.base.Frame;
import io.mcmc.models.regression.base.Outcome;
import io.mcmc.models.regression.base.RegressionProvider;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Poisson regression. */
public final class PoissonProvider extends RegressionProvider {
    public PoissonProvider() {
        super("poisson", "Poisson regression for counts", "MCMCpoisson");
    }

    @Override
    public String help() {
        return "y ~ Poisson(exp(X b + offset)). For rates, add offset(log(exposure)) to the formula.";
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/warpbreaks.csv --formula 'breaks ~ wool + tension'");
    }

    @Override
    public Model build(Request request) {
        Counts counts = Counts.read(design(request));
        CoefficientPrior prior = counts.prior(request);
        Frame frame = Frame.of(counts.roughFit(request.workers()), counts.logNoise(), prior);
        return counts.regression(
                new Law(counts),
                frame,
                prior,
                List.of(),
                (kernels, workers) -> new FamilyLikelihood(
                        counts.blocks(frame, workers), () -> new Poisson(kernels), kernels, workers),
                request);
    }

    private record Law(Counts counts) implements Outcome {
        @Override
        public double logLikelihood(int row, double eta, double[] extras) {
            return counts.y()[row] * eta - Math.exp(eta) - counts.logFactorials()[row];
        }

        @Override
        public double mean(double eta, double[] extras, double trials, int category) {
            return Math.exp(eta);
        }

        @Override
        public double simulate(double eta, double[] extras, double trials, RandomGenerator random) {
            return Counts.draw(Math.exp(eta), random);
        }
    }
}
