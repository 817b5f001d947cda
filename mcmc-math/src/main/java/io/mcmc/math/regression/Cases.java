package io.mcmc.math.regression;

import io.mcmc.api.Design;
import io.mcmc.api.Predictive;
import java.util.List;
import java.util.random.RandomGenerator;

/** What is predicted at new rows: a case for each row, or for each row and category. */
public abstract class Cases implements Predictive.Predictor {
    private final Design design;
    private final List<String> labels;

    protected Cases(Design design, List<String> categories) {
        this.design = design;
        labels = categories.isEmpty() ? List.of("") : categories;
    }

    protected final int row(int index) {
        return index / labels.size();
    }

    protected final int category(int index) {
        return index % labels.size();
    }

    protected static double toss(double probability, RandomGenerator random) {
        return random.nextDouble() < probability ? 1 : 0;
    }

    @Override
    public final int size() {
        return design.rows() * labels.size();
    }

    @Override
    public final int tableRow(int index) {
        return design.tableRow(row(index));
    }

    @Override
    public final String label(int index) {
        return labels.get(category(index));
    }
}
