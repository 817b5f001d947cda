package io.mcmc.models.popdyn.surplus;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Catches for consecutive years, and the indices of abundance over them. Times count from 0. */
record Fishery(int firstYear, double[] catches, int[] tableRows, List<Index> indices) {
    static final int FEWEST_YEARS = 5;

    /**
     * One index, with an entry for every year.
     *
     * @param values NaN where missing
     * @param knownVariances of the log values, apart from the estimated part
     */
    record Index(String name, double[] values, double[] knownVariances) {
        int[] times() {
            return IntStream.range(0, values.length)
                    .filter(t -> !Double.isNaN(values[t]))
                    .toArray();
        }

        String catchability() {
            return "q[" + name + "]";
        }
    }

    int years() {
        return catches.length;
    }

    int lastYear() {
        return firstYear + catches.length - 1;
    }

    double largestCatch() {
        return Arrays.stream(catches).max().orElseThrow();
    }

    /** The first year with the largest catch. */
    int peakYear() {
        double largest = largestCatch();
        return firstYear
                + IntStream.range(0, years())
                        .filter(t -> catches[t] == largest)
                        .findFirst()
                        .orElseThrow();
    }

    /** Without the last so many years, and without any index that they leave empty. */
    Fishery peeled(int dropped) {
        int kept = years() - dropped;
        return new Fishery(
                firstYear,
                Arrays.copyOf(catches, kept),
                Arrays.copyOf(tableRows, kept),
                indices.stream()
                        .map(index -> new Index(
                                index.name,
                                Arrays.copyOf(index.values, kept),
                                Arrays.copyOf(index.knownVariances, kept)))
                        .filter(index -> index.times().length > 0)
                        .toList());
    }

    Fishery withoutIndices() {
        return new Fishery(firstYear, catches, tableRows, List.of());
    }
}
