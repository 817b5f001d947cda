package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Result;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.sample.Moments;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Geweke's (1992) comparison of a chain's first tenth with its last half. */
public final class Geweke implements Diagnostic {
    @Override
    public String name() {
        return "geweke";
    }

    @Override
    public String description() {
        return "Geweke's comparison of each chain's start with its end";
    }

    @Override
    public Result examine(Input input) {
        QuantityRows rows = QuantityRows.perChain(
                input,
                List.of("geweke_z"),
                chain -> QuantityRows.atUnitScale(new double[][] {chain}, one -> new double[] {score(one[0])}));
        Map<String, Double> pValues = rows.column(0);
        pValues.replaceAll((place, z) -> 2 * StandardNormal.cdf(-Math.abs(z)));
        return new Result(
                List.of(rows.table("geweke", "Geweke's z: the first 10% against the last 50%")),
                ManyTests.judge("Geweke's test", pValues));
    }

    private static double score(double[] chain) {
        int n = chain.length;
        if (n < ManyTests.FEWEST_DRAWS) {
            return Double.NaN;
        }
        double[] early = Arrays.copyOf(chain, (int) Math.ceil(1 + 0.1 * (n - 1)));
        double[] late = Arrays.copyOfRange(chain, (int) (n - 0.5 * (n - 1)) - 1, n);
        double error = Math.sqrt(Spectrum.atZero(early) / early.length + Spectrum.atZero(late) / late.length);
        return error == 0 ? Double.NaN : (Moments.mean(early) - Moments.mean(late)) / error;
    }
}
