package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The posterior correlation of every pair of quantities, the strongest first. */
public final class CrossCorrelation implements Diagnostic {
    private record Pair(String first, String second, double correlation) {}

    @Override
    public String name() {
        return "cross-correlation";
    }

    @Override
    public String description() {
        return "Correlations between quantities";
    }

    @Override
    public Result examine(Input input) {
        Covariances covariances = Covariances.of(input);
        List<String> names = covariances.names();
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            for (int j = i + 1; j < names.size(); j++) {
                pairs.add(new Pair(names.get(i), names.get(j), covariances.correlation(i, j)));
            }
        }
        List<List<Object>> rows = pairs.stream()
                .sorted(Comparator.comparingDouble(pair -> -Math.abs(pair.correlation())))
                .map(pair -> List.<Object>of(pair.first(), pair.second(), pair.correlation()))
                .toList();
        return new Result(
                List.of(new ResultTable(
                        "cross_correlation",
                        "Correlations, the strongest first",
                        List.of("first", "second", "correlation"),
                        rows)),
                covariances.limitNote("The correlations cover"));
    }
}
