package io.mcmc.api;

import java.util.List;
import java.util.Optional;

/**
 * A formula applied to a table: a response and a model matrix over the rows that miss nothing. All values are finite.
 * The arrays are shared: do not change them.
 */
public interface Design {
    int rows();

    /** The left side over the kept rows: one column, or one for each argument of {@code cbind}. */
    List<Column> response();

    /** The names of the model matrix's columns, as R gives them. */
    List<String> columnNames();

    double[] column(int index);

    /** Whether the first column is the intercept. */
    boolean hasIntercept();

    /** The sum of the {@code offset} terms, if there are any. A model that never asks is taken to allow none. */
    Optional<double[]> offset();

    /** The table's row that a kept row came from. */
    int tableRow(int row);

    /** Where the user finds a kept row, for messages. */
    String locate(int row);
}
