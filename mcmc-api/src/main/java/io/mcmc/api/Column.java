package io.mcmc.api;

import java.util.Optional;

/** One variable, which can be read as numbers, as text or as a factor. The arrays are shared: do not change them. */
public interface Column {
    String name();

    /**
     * Whether this is a column of numbers. A few words among many numbers leave it one, so that {@link #numbers} can
     * refuse them.
     */
    boolean isNumeric();

    /**
     * The values, NaN where missing.
     *
     * @throws InputException quoting the first cell that is not a finite number, with its row and column
     */
    double[] numbers();

    /** A cell as it was written, so that leading zeros survive; empty where missing. */
    Optional<String> text(int row);

    /**
     * The values as levels: numbers in numeric order and text in code-point order, except that the level which the user
     * chose as this column's reference comes first.
     */
    Factor factor();
}
