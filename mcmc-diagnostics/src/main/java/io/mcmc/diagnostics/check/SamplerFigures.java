package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.diagnostics.SamplerHealth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the sampler recorded about itself. */
public final class SamplerFigures implements Diagnostic {
    @Override
    public String name() {
        return "sampler";
    }

    @Override
    public String description() {
        return "The sampler's own figures: acceptance, divergences, E-BFMI, importance weights";
    }

    @Override
    public Result examine(Input input) {
        List<Map<String, Double>> statistics = SamplerHealth.figures(input.samplerStatistics(), input.transitions());
        List<String> keys = statistics.stream()
                .flatMap(each -> each.keySet().stream())
                .distinct()
                .sorted()
                .toList();
        if (keys.isEmpty()) {
            return new Result(List.of(), List.of());
        }
        List<List<Object>> rows = new ArrayList<>();
        for (Map<String, Double> chain : statistics) {
            List<Object> row = new ArrayList<>(List.of(rows.size() + 1));
            keys.forEach(key -> row.add(chain.getOrDefault(key, Double.NaN)));
            rows.add(row);
        }
        List<String> columns = Stream.concat(Stream.of("chain"), keys.stream()).toList();
        return new Result(
                List.of(new ResultTable("sampler", "The sampler's figures", columns, rows)),
                SamplerHealth.findings(input.samplerStatistics(), input.transitions()));
    }
}
