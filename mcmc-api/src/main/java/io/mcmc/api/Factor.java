package io.mcmc.api;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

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

    /** Without the levels that no row has. The baseline stays, since the others are measured against it. */
    public Factor withoutAbsentLevels() {
        int[] kept = IntStream.concat(IntStream.of(0), Arrays.stream(codes))
                .filter(code -> code != MISSING && code < levels.size())
                .distinct()
                .sorted()
                .toArray();
        return new Factor(
                Arrays.stream(kept).mapToObj(levels::get).toList(),
                Arrays.stream(codes)
                        .map(code -> code == MISSING ? MISSING : Arrays.binarySearch(kept, code))
                        .toArray());
    }
}
