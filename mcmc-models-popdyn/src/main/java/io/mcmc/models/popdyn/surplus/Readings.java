package io.mcmc.models.popdyn.surplus;

/** The observed values of all indices in the order of time, each with its index's position. */
record Readings(int[] times, int[] series, double[] values, double[] logs, double[] knownVariances) {

    static Readings of(Fishery fishery) {
        int count = fishery.indices().stream()
                .mapToInt(index -> index.times().length)
                .sum();
        Readings all =
                new Readings(new int[count], new int[count], new double[count], new double[count], new double[count]);
        int next = 0;
        for (int t = 0; t < fishery.years(); t++) {
            for (int j = 0; j < fishery.indices().size(); j++) {
                Fishery.Index index = fishery.indices().get(j);
                if (!Double.isNaN(index.values()[t])) {
                    all.times[next] = t;
                    all.series[next] = j;
                    all.values[next] = index.values()[t];
                    all.logs[next] = Math.log(index.values()[t]);
                    all.knownVariances[next++] = index.knownVariances()[t];
                }
            }
        }
        return all;
    }

    int size() {
        return times.length;
    }
}
