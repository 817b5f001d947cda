package io.mcmc.api;

import java.util.List;

/**
 * A call such as {@code choicevar(cost, "price", "bus")}, whose meaning is the model's own. It is never part of an
 * interaction, and its arguments have no names.
 *
 * @param text the whole call, for messages
 * @param columns the unquoted arguments, over the design's rows. They may have missing values, which drop no row.
 * @param labels the quoted arguments
 */
public record SpecialTerm(String function, String text, List<Column> columns, List<String> labels) {
    public SpecialTerm {
        columns = List.copyOf(columns);
        labels = List.copyOf(labels);
    }
}
