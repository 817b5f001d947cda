package io.mcmc.models.latent.input;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * One item or column, as its observed cells alone.
 *
 * @param values a level counted from 0, or a measurement less {@code mean} and over {@code sd}
 * @param levels the number of ordered levels; 0 if the column is continuous
 */
public record Indicator(String name, int[] subjects, double[] values, int levels, double mean, double sd) {
    static Indicator ordered(String name, int[] subjects, double[] codes, int levels) {
        return new Indicator(name, subjects, codes, levels, 0, 1);
    }

    public boolean isContinuous() {
        return levels == 0;
    }

    public int size() {
        return subjects.length;
    }

    /** The number of cells at each level. */
    public int[] counts() {
        int[] counts = new int[levels];
        for (double value : values) {
            counts[(int) value]++;
        }
        return counts;
    }

    /** The column with only the cells of some subjects. */
    public Indicator among(IntPredicate chosen) {
        int[] cells =
                IntStream.range(0, size()).filter(c -> chosen.test(subjects[c])).toArray();
        return new Indicator(
                name,
                Arrays.stream(cells).map(c -> subjects[c]).toArray(),
                Arrays.stream(cells).mapToDouble(c -> values[c]).toArray(),
                levels,
                mean,
                sd);
    }

    Indicator unobserved() {
        return new Indicator(name, new int[0], new double[0], levels, mean, sd);
    }
}
