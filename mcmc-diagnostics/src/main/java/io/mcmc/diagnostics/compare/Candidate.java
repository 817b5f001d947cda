package io.mcmc.diagnostics.compare;

import io.mcmc.api.Evidence;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.diagnostics.Summary;
import io.mcmc.diagnostics.loo.Loo;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One of the models being compared. The caller makes sure that all were fitted to the same observations.
 *
 * @param family the kind of model, with its baseline levels; only within one kind does a quantity's name fix its meaning
 * @param priorSpreads the prior sd, or a robust stand-in, of each parameter for which it is known
 */
public record Candidate(
        String name,
        String family,
        Optional<Evidence> evidence,
        Optional<Loo> loo,
        Summary summary,
        Map<String, Double> priorSpreads) {

    /** The candidate's quantities by name, in order. */
    Map<String, QuantitySummary> quantities() {
        Map<String, QuantitySummary> byName = new LinkedHashMap<>();
        summary.quantities().forEach(each -> byName.put(each.name(), each));
        return byName;
    }
}
