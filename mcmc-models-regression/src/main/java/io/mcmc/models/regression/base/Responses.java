package io.mcmc.models.regression.base;

import io.mcmc.api.Column;
import io.mcmc.api.Design;
import io.mcmc.api.InputException;

/** Reads the left side of a formula, and refuses what is outside a model's support. */
public final class Responses {
    /** Above this, doubles no longer hold every whole number. */
    private static final double LARGEST_COUNT = 0x1p53;

    private Responses() {}

    public static Column single(Design design) {
        if (design.response().size() != 1) {
            throw new InputException(
                    "This model needs one response, left of the ~ in --formula, and takes no cbind().");
        }
        return design.response().get(0);
    }

    public static double[] counts(Design design, Column column) {
        double[] values = column.numbers();
        for (int row = 0; row < values.length; row++) {
            if (!(values[row] >= 0 && values[row] <= LARGEST_COUNT && values[row] == Math.rint(values[row]))) {
                throw refusal(
                        design,
                        column,
                        row,
                        "a count must be a whole number from 0 to 9e15. Mend the value; for"
                                + " a rate, give the count and add offset(log(exposure)).");
            }
        }
        return values;
    }

    public static InputException refusal(Design design, Column column, int row, String rule) {
        return new InputException(design.locate(row) + ": " + column.name() + " is '"
                + column.text(row).orElse("") + "', but " + rule);
    }
}
