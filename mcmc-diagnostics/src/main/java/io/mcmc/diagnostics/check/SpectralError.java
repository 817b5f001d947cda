package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Result;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Moments;
import java.util.List;

/** The standard errors and effective size of R's coda. They ignore disagreement between chains, so they judge nothing. */
public final class SpectralError implements Diagnostic {
    @Override
    public String name() {
        return "spectral";
    }

    @Override
    public String description() {
        return "Naive and time-series standard errors, and the spectral effective size";
    }

    @Override
    public Result examine(Input input) {
        int length = Chains.shortest(input.draws());
        QuantityRows rows = QuantityRows.whole(
                input,
                List.of("naive_se", "time_series_se", "ess_spectral"),
                chains -> QuantityRows.atUnitScale(chains, scaled -> errors(scaled, length), 0, 1));
        return new Result(List.of(rows.table("spectral", "Standard errors of the mean")), List.of());
    }

    private static double[] errors(double[][] chains, int length) {
        double[] all = Chains.pooled(chains);
        double meanDensity = 0;
        double ess = 0;
        for (double[] chain : Chains.last(chains, length)) {
            double density = Spectrum.atZero(chain);
            meanDensity += density / chains.length;
            ess += density == 0 ? 0 : length * Moments.variance(chain) / density;
        }
        return new double[] {
            Math.sqrt(Moments.variance(all) / all.length),
            Math.sqrt(meanDensity / chains.length / length),
            Moments.isConstant(all) ? Double.NaN : ess
        };
    }
}
