package io.mcmc.testkit;

import io.mcmc.api.InputException;
import io.mcmc.api.Observations;
import io.mcmc.api.Replicable;
import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.core.request.FitOptions;
import io.mcmc.diagnostics.draws.DrawRows;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** Simulates data sets from a model's own prior and likelihood, on the design of a fit. */
final class Replication implements Function<RandomGenerator, Calibration.Trial> {
    private final Fit fit;
    private final Run prior;
    private final Replicable model;
    private final ResponseColumns columns;
    private final Observations observed;
    private final DrawRows truths;
    private int next;

    Replication(Fit fit, int trials) {
        this.fit = fit;
        if (!(fit.model() instanceof Replicable)) {
            throw new Check.Skip("The model cannot simulate data: it is not Replicable.");
        }
        prior = samplePrior(fit, Math.max(400, 4 * trials));
        model = (Replicable) prior.model();
        observed = model.observations();
        columns = new ResponseColumns(prior.columns(), observed);
        truths = DrawRows.of(prior.draws(), trials + prior.draws().chains());
    }

    private static Run samplePrior(Fit fit, int ess) {
        try {
            return Fits.toEss(fit, ess, -1)
                    .option(FitOptions.PRIOR_ONLY.name(), true)
                    .run();
        } catch (InputException noPrior) {
            throw new Check.Skip(String.valueOf(noPrior.getMessage()));
        }
    }

    @Override
    public Calibration.Trial apply(RandomGenerator random) {
        double[] truth = truths.row(next++);
        double[] values = observed.values().clone();
        model.replicate(truth, random, values);
        Fit refit = fit.copy().data(columns.with(values));
        if (next == 1) {
            requireSamePriors(refit);
        }
        Map<String, Double> named = new HashMap<>();
        for (int q = 0; q < truth.length; q++) {
            named.put(prior.draws().quantities().get(q).name(), truth[q]);
        }
        return new Calibration.Trial(refit, named);
    }

    private void requireSamePriors(Fit refit) {
        if (!samplePrior(refit, 10).record().priors().equals(prior.record().priors())) {
            throw new Check.Skip("The priors depend on the response. State fixed ones with --prior.");
        }
    }
}
