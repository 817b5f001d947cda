package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Result;
import io.mcmc.diagnostics.series.RealSeries;
import io.mcmc.math.sample.Moments;
import java.util.Arrays;
import java.util.List;

/** Autocorrelations at a few lags, averaged over the chains that move. */
public final class Autocorrelation implements Diagnostic {
    private static final int[] LAGS = {1, 5, 10, 50};

    @Override
    public String name() {
        return "autocorrelation";
    }

    @Override
    public String description() {
        return "Autocorrelation at lags 1, 5, 10 and 50";
    }

    @Override
    public Result examine(Input input) {
        List<String> columns =
                Arrays.stream(LAGS).mapToObj(lag -> "autocorr[" + lag + "]").toList();
        QuantityRows rows =
                QuantityRows.even(input, columns, chains -> QuantityRows.atUnitScale(chains, Autocorrelation::atLags));
        return new Result(List.of(rows.table("autocorrelation", "Autocorrelation by lag")), List.of());
    }

    private static double[] atLags(double[][] chains) {
        List<RealSeries> moving = Arrays.stream(chains)
                .filter(chain -> !Moments.isConstant(chain))
                .map(RealSeries::of)
                .toList();
        return Arrays.stream(LAGS)
                .mapToDouble(lag -> moving.stream()
                        .filter(series -> lag < series.length())
                        .mapToDouble(series -> series.autocovariance(lag) / series.autocovariance(0))
                        .average()
                        .orElse(Double.NaN))
                .toArray();
    }
}
