package io.mcmc.diagnostics.compare;

import io.mcmc.api.ResultTable;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.math.linalg.Matrices;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Quantities averaged over models of one kind by their probabilities. */
final class ModelAverage {
    private ModelAverage() {}

    /** A coefficient is 0 in a model that lacks it. A bounded quantity is averaged only if all models have it. */
    static ResultTable of(List<Candidate> candidates, double[] probabilities) {
        List<Map<String, QuantitySummary>> models =
                candidates.stream().map(Candidate::quantities).toList();
        Map<String, QuantitySummary> any = new LinkedHashMap<>();
        models.forEach(any::putAll);
        List<List<Object>> rows = new ArrayList<>();
        any.forEach((name, example) -> {
            if (example.quantity().support().isReal() || models.stream().allMatch(model -> model.containsKey(name))) {
                rows.add(average(name, models, probabilities));
            }
        });
        return new ResultTable(
                "averaged", "Model-averaged coefficients", List.of("quantity", "inclusion", "mean", "sd"), rows);
    }

    private static List<Object> average(
            String name, List<Map<String, QuantitySummary>> models, double[] probabilities) {
        double[] means = new double[models.size()];
        double inclusion = 0;
        double variance = 0;
        for (int m = 0; m < means.length; m++) {
            QuantitySummary summary = models.get(m).get(name);
            if (summary != null) {
                means[m] = summary.mean();
                inclusion += probabilities[m];
                variance += probabilities[m] * summary.sd() * summary.sd();
            }
        }
        double mean = Matrices.dot(probabilities, means);
        for (int m = 0; m < means.length; m++) {
            variance += probabilities[m] * Math.pow(means[m] - mean, 2);
        }
        return List.of(name, Math.min(1, inclusion), mean, Math.sqrt(variance));
    }
}
