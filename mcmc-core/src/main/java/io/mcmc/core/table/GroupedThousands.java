package io.mcmc.core.table;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the columns in which every point may group thousands, although another column has decimal points. */
final class GroupedThousands {
    private static final int DIGITS = 3;

    private GroupedThousands() {}

    /**
     * Turns such columns' doubtful numbers back into words, which are refused if they are used. A column that surely
     * has three decimals throughout, such as {@code 0.850}, shows that the file's writer rounds so, and settles it.
     */
    static void leaveUnread(Cells[] columns) {
        for (Cells cells : columns) {
            if (every(cells, row -> cells.decimals()[row] == DIGITS)
                    && !every(cells, row -> mayBeGrouped(cells, row))) {
                return;
            }
        }
        for (int column = 0; column < columns.length; column++) {
            Cells cells = columns[column];
            if (every(cells, row -> mayBeGrouped(cells, row) || isSmallInteger(cells, row))
                    && !every(cells, row -> isSmallInteger(cells, row))) {
                columns[column] = asWords(cells);
            }
        }
    }

    private static boolean every(Cells cells, IntPredicate holds) {
        return IntStream.range(0, cells.size()).filter(cells::hasValue).allMatch(holds);
    }

    private static boolean mayBeGrouped(Cells cells, int row) {
        double size = Math.abs(cells.values()[row]);
        return cells.decimals()[row] == DIGITS && size >= 1 && size < 1000;
    }

    private static boolean isSmallInteger(Cells cells, int row) {
        return cells.decimals()[row] == 0 && Math.abs(cells.values()[row]) < 1000;
    }

    private static Cells asWords(Cells cells) {
        double[] values = cells.values().clone();
        @Nullable String[] words = Arrays.copyOf(cells.words(), cells.size());
        for (int row = 0; row < values.length; row++) {
            if (mayBeGrouped(cells, row)) {
                words[row] = cells.text(row).orElseThrow();
                values[row] = Double.NaN;
            }
        }
        return new Cells(values, cells.decimals(), words);
    }
}
