package io.mcmc.models.latent.input;

import io.mcmc.math.sample.Moments;
import java.util.ArrayList;
import java.util.List;

/**
 * What was observed of each subject.
 *
 * @param dropped the columns that were left out for having fewer than two distinct values
 */
public record Answers(List<String> subjects, List<Indicator> columns, List<String> dropped) {
    /** Leaves out the ordered columns that do not vary. */
    public Answers withoutConstants() {
        List<Indicator> kept = new ArrayList<>();
        List<String> constant = new ArrayList<>(dropped);
        for (Indicator column : columns) {
            if (column.size() == 0 || Moments.isConstant(column.values())) {
                constant.add(column.name());
            } else {
                kept.add(column);
            }
        }
        return new Answers(subjects, kept, constant);
    }

    /** The same subjects and columns, with every cell missing. */
    public Answers unobserved() {
        return new Answers(subjects, columns.stream().map(Indicator::unobserved).toList(), dropped);
    }

    public List<String> columnNames() {
        return columns.stream().map(Indicator::name).toList();
    }

    /** The number of observed cells. */
    public long cells() {
        long cells = 0;
        for (Indicator column : columns) {
            cells += column.size();
        }
        return cells;
    }

    /** The share of all cells that is observed. */
    public double observedShare() {
        return (double) cells() / subjects.size() / columns.size();
    }
}
