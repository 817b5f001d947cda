package io.mcmc.api;

import java.util.List;

/**
 * A categorical variable.
 *
 * @param levels those that occur, the baseline first. In a fit by groups, a response has all that occur in any group.
 * @param codes each row's index among the levels, or {@link #MISSING}
 */
public record Factor(List<String> levels, int[] codes) {
    public static final int MISSING = -1;

    public Factor {
        levels = List.copyOf(levels);
    }
}
