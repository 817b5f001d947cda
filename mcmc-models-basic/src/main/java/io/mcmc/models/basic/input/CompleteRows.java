package io.mcmc.models.basic.input;

import io.mcmc.api.InputException;
import io.mcmc.api.Request;
import java.util.BitSet;
import java.util.Collection;

/** The rows in which no variable misses its value. The others are dropped, and counted in a note. */
public final class CompleteRows {
    private final int[] kept;

    /** The variables are of one length, and NaN where missing. */
    public CompleteRows(Collection<double[]> variables, Request request) {
        int rows = variables.iterator().next().length;
        BitSet missing = new BitSet();
        for (double[] variable : variables) {
            for (int row = 0; row < rows; row++) {
                if (Double.isNaN(variable[row])) {
                    missing.set(row);
                }
            }
        }
        kept = new int[rows - missing.cardinality()];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = missing.nextClearBit(i == 0 ? 0 : kept[i - 1] + 1);
        }
        if (kept.length == 0) {
            throw new InputException("No row is left once those with a missing value are dropped. Check the data.");
        }
        if (!missing.isEmpty()) {
            request.note("Dropped " + missing.cardinality() + " of " + rows + " rows for missing values.");
        }
    }

    /** Where each kept row came from. The array is shared: do not change it. */
    public int[] indices() {
        return kept;
    }

    /** A variable over the kept rows. */
    public double[] of(double[] variable) {
        double[] values = new double[kept.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = variable[kept[i]];
        }
        return values;
    }
}
