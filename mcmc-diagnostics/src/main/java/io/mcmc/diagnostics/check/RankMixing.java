package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Finding;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.diagnostics.Mixing;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.diagnostics.Summary;
import io.mcmc.diagnostics.text.Words;
import java.util.ArrayList;
import java.util.List;

/** The figures on which the verdict rests. */
public final class RankMixing implements Diagnostic {
    @Override
    public String name() {
        return "mixing";
    }

    @Override
    public String description() {
        return "Rank R-hat, bulk and tail effective sample size, Monte Carlo error and tail weight";
    }

    @Override
    public Result examine(Input input) {
        List<List<Object>> rows = new ArrayList<>();
        List<String> heavy = new ArrayList<>();
        for (QuantitySummary each : Summary.of(input.draws(), input.workers()).quantities()) {
            Mixing mixing = each.mixing();
            rows.add(List.of(
                    each.name(),
                    mixing.rhat(),
                    mixing.essBulk(),
                    mixing.essTail(),
                    mixing.essMean(),
                    each.mcse(),
                    each.paretoK()));
            if (each.isHeavyTailed()) {
                heavy.add(each.name());
            }
        }
        List<String> columns = List.of("quantity", "rhat", "ess_bulk", "ess_tail", "ess_mean", "mcse", "pareto_k");
        return new Result(
                List.of(new ResultTable("mixing", "Rank R-hat and effective sample sizes", columns, rows)),
                Words.finding(
                        Finding.Severity.NOTE,
                        "A tail is too heavy for a mean or sd in ",
                        heavy,
                        ". Report the median and quantiles."));
    }
}
