package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Draws;
import io.mcmc.api.Finding;
import io.mcmc.api.Result;
import io.mcmc.diagnostics.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds chains that repeat each other, as happens when they share a seed or a file is given twice. */
public final class DuplicateChains implements Diagnostic {
    /** Chains of a quantity that seldom changes can agree by chance. */
    private static final int FEWEST_CHANGES = 10;

    @Override
    public String name() {
        return "duplicate-chains";
    }

    @Override
    public String description() {
        return "Chains that are copies of one another";
    }

    @Override
    public Result examine(Input input) {
        Draws draws = input.draws();
        List<Pair> alike = new ArrayList<>();
        for (int first = 0; first < draws.chains(); first++) {
            for (int second = first + 1; second < draws.chains(); second++) {
                alike.add(new Pair(first, second));
            }
        }
        for (int q = 0; q < draws.quantities().size() && !alike.isEmpty(); q++) {
            double[][] chains = draws.values(q);
            alike.removeIf(pair -> !pair.agree(chains));
        }
        List<String> copies = alike.stream()
                .filter(pair -> pair.changes >= FEWEST_CHANGES)
                .map(pair -> "chain " + (pair.second + 1) + " repeats chain " + (pair.first + 1))
                .toList();
        return new Result(
                List.of(),
                Words.finding(
                        Finding.Severity.FAILURE,
                        "Some chains are duplicates: ",
                        copies,
                        ". R-hat and the effective sample sizes flatter them. Give each chain its own seed, and each file once."));
    }

    private static final class Pair {
        private final int first;
        private final int second;
        private long changes;

        Pair(int first, int second) {
            this.first = first;
            this.second = second;
        }

        /** Whether the two chains agree as far as both go. Counts their changes on the way. */
        boolean agree(double[][] chains) {
            double[] values = chains[first];
            int length = Math.min(values.length, chains[second].length);
            if (!Arrays.equals(values, 0, length, chains[second], 0, length)) {
                return false;
            }
            changes += IntStream.range(1, length)
                    .filter(i -> Double.compare(values[i], values[i - 1]) != 0)
                    .count();
            return true;
        }
    }
}
