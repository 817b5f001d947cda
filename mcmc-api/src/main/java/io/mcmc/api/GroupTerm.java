package io.mcmc.api;

import java.util.List;

/**
 * A term such as {@code (1 + x | g)}: each level of the group has its own coefficient for each column. Nesting is already
 * written out, so {@code (1 | a/b)} comes as two terms, for the groups {@code a} and {@code a:b}. Several terms may share
 * a group, but never a column of it.
 *
 * @param levels each row's level, labelled as in {@code I:Victory} for {@code a:b}
 * @param fittedLevels how many of the levels the fit had. In a design {@linkplain Design#applyTo applied to new rows}
 *     those keep their codes, and any others follow them.
 * @param columns the design of the left side, a value for each row
 * @param correlated false for {@code (x || g)}
 * @param perRow whether the group is {@code obs}, in which each row is a level. New rows are then all new levels.
 */
public record GroupTerm(
        String group,
        Factor levels,
        int fittedLevels,
        List<String> columnNames,
        List<double[]> columns,
        boolean correlated,
        boolean perRow) {
    public GroupTerm {
        columnNames = List.copyOf(columnNames);
        columns = List.copyOf(columns);
    }
}
