package io.mcmc.core.foreign;

import io.mcmc.api.InputException;
import io.mcmc.math.expression.Expression.Literal;
import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The numbers of a chain's draws. Its autocorrelations mean something only if those go up in equal steps. */
final class Iterations {
    private Iterations() {}

    /** The rows in the order of their numbers. */
    static int[] sorted(int[] rows, double[] numbers) {
        return IntStream.range(1, rows.length).allMatch(i -> numbers[rows[i - 1]] <= numbers[rows[i]])
                ? rows
                : IntStream.of(rows)
                        .boxed()
                        .sorted(Comparator.comparingDouble(row -> numbers[row]))
                        .mapToInt(Integer::intValue)
                        .toArray();
    }

    /**
     * Refuses a repeated number, and a gap.
     *
     * @param numbers of one chain, in order
     * @param place where the user finds the number at an index
     */
    static void requireEvenSteps(double[] numbers, IntFunction<String> place) {
        double step = Double.POSITIVE_INFINITY;
        for (int i = 1; i < numbers.length; i++) {
            if (!(numbers[i] > numbers[i - 1])) {
                throw new InputException(place.apply(i) + ": iteration " + Literal.format(numbers[i]) + " comes after "
                        + Literal.format(numbers[i - 1]) + " in one chain. Give each chain its own number in a column"
                        + " '.chain', or a file of its own, and each draw one row with a column for each quantity.");
            }
            step = Math.min(step, numbers[i] - numbers[i - 1]);
        }
        for (int i = 1; i < numbers.length; i++) {
            // Thinning to a chosen count of draws gives steps that differ by one.
            if (numbers[i] - numbers[i - 1] >= 2 * step) {
                throw new InputException(place.apply(i) + ": the iterations jump from " + Literal.format(numbers[i - 1])
                        + " to " + Literal.format(numbers[i]) + ", where others are " + Literal.format(step)
                        + " apart. A chain with gaps cannot be judged: give all of its draws.");
            }
        }
    }
}
