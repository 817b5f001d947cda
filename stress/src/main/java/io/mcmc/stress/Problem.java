package io.mcmc.stress;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** One simulated data set, and the fit to make of it. */
final class Problem {
    private final String model;
    private final List<String> options = new ArrayList<>();
    private final StringBuilder csv = new StringBuilder();

    Problem(String model) {
        this.model = model;
    }

    /** Adds {@code --name value}. */
    Problem option(String name, Object value) {
        options.add(name);
        options.add(value.toString());
        return this;
    }

    /** Adds a row to the data file; the first is its header. NaN is a missing value. */
    Problem row(Object... cells) {
        StringJoiner row = new StringJoiner(",", "", "\n");
        for (Object cell : cells) {
            row.add(cell instanceof Double number && number.isNaN() ? "NA" : cell.toString());
        }
        csv.append(row);
        return this;
    }

    String model() {
        return model;
    }

    /** Names and values in turn. */
    List<String> options() {
        return options;
    }

    /** Empty if the model reads no data. */
    String csv() {
        return csv.toString();
    }
}
