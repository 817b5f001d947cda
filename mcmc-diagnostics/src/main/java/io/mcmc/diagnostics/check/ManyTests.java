package io.mcmc.diagnostics.check;

import io.mcmc.api.Finding;
import io.mcmc.api.Finding.Severity;
import io.mcmc.diagnostics.text.Words;
import java.util.List;
import java.util.Map;

/** Judges a family of significance tests, of which one in twenty fails by chance. */
final class ManyTests {
    static final double LEVEL = 0.05;

    /** Fewer draws leave too little in a window to estimate its spectrum. */
    static final int FEWEST_DRAWS = 20;

    private static final double FAMILY_LEVEL = 0.001;

    private ManyTests() {}

    /** Warns only of p-values that chance would give in under one run in a thousand, by Bonferroni's bound. */
    static List<Finding> judge(String test, Map<String, Double> pValues) {
        List<String> beyondChance = pValues.entrySet().stream()
                .filter(each -> each.getValue() < FAMILY_LEVEL / pValues.size())
                .map(Map.Entry::getKey)
                .toList();
        if (!beyondChance.isEmpty()) {
            return List.of(new Finding(
                    Severity.WARNING,
                    test + " finds a drift beyond chance for " + Words.list(beyondChance)
                            + ". Look at the traces, and lengthen the warm-up."));
        }
        long failed = pValues.values().stream().filter(p -> p <= LEVEL).count();
        return failed == 0
                ? List.of()
                : List.of(new Finding(
                        Severity.NOTE,
                        test + " rejects " + failed + " of " + pValues.size() + " at the 5% level, where chance gives "
                                + Words.fixed(LEVEL * pValues.size(), 1) + ". None is extreme enough to act on."));
    }
}
