package io.mcmc.math.compile;

import io.mcmc.math.graph.Node;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sorts a loop's rows into groups that agree in some columns of integers. */
final class RowGroups {
    private static final int[][] TOO_MANY = {};

    private RowGroups() {}

    /** The rows of each group, counted from the loop's first; no groups if there would be more than a limit. */
    static int[][] of(Rows rows, List<Node> reads, int limit) {
        int[] groups = new int[rows.count()];
        int count = 1;
        for (int i = 0; i < reads.size() && count <= limit; i++) {
            count = refine(groups, count, reads.get(i).operand(0).payload(int[].class), (int)
                    rows.loop().operand(0).value());
        }
        if (count > limit) {
            return TOO_MANY;
        }
        int[] sizes = new int[count];
        for (int group : groups) {
            sizes[group]++;
        }
        int[][] members = new int[count][];
        Arrays.setAll(members, group -> new int[sizes[group]]);
        for (int row = groups.length - 1; row >= 0; row--) {
            members[groups[row]][--sizes[groups[row]]] = row;
        }
        return members;
    }

    /** Splits the groups by a further column, numbers them as they first appear, and returns how many there are. */
    private static int refine(int[] groups, int count, int[] column, int first) {
        // Indices are small, so a table usually holds every pair of a group and a value.
        int width = groups.length / count;
        int[] table = new int[width * count];
        Map<Long, Integer> others = new HashMap<>();
        int found = 0;
        for (int row = 0; row < groups.length; row++) {
            int value = column[first + row];
            int number;
            if (value >= 0 && value < width) {
                int slot = groups[row] * width + value;
                table[slot] = table[slot] == 0 ? found + 1 : table[slot];
                number = table[slot];
            } else {
                Integer earlier = others.putIfAbsent(((long) value << Integer.SIZE) + groups[row], found + 1);
                number = earlier == null ? found + 1 : earlier;
            }
            found = Math.max(found, number);
            groups[row] = number - 1;
        }
        return found;
    }
}
