package io.mcmc.math.autodiff;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/**
 * That some values follow a distribution, perhaps in each turn of some loops. Its variates are counted over all the turns.
 *
 * @param loops the innermost first
 * @param variate the values in one turn
 * @param logDensity of each variate in one turn
 * @param gaps the variates that are missing, and add nothing
 */
record Statement(String name, Distribution distribution, List<Loop> loops, Var variate, Var logDensity, BitSet gaps) {
    /** Takes one variate's arguments, in arrays that are used again for the next. */
    interface Visitor {
        void visit(int variate, double[][] arguments);
    }

    static Statement of(String name, Var values, Distribution distribution) {
        return new Statement(name, distribution, List.of(), values, distribution.logDensity(values), new BitSet());
    }

    /** The values come in so many equal parts, each with the distribution of its index. */
    static Statement each(String name, Var values, int count, Function<Var, Distribution> distributions) {
        if (count < 1 || values.size() % count != 0) {
            throw new IllegalArgumentException(name + " has " + values.size() + " elements for " + count + " turns");
        }
        Loop loop = new Loop(0, count, true);
        Var index = Var.index(loop);
        int width = values.size() / count;
        Var part = width == 1 ? values.at(index) : values.segment(index.times(width), width);
        Distribution distribution = distributions.apply(index);
        return new Statement(name, distribution, List.of(loop), part, distribution.logDensity(part), new BitSet());
    }

    Statement withGaps(BitSet missing) {
        return new Statement(name, distribution, loops, variate, logDensity, missing);
    }

    /** The variates of which every value is NaN. */
    BitSet missing() {
        double[] values = values().values();
        BitSet missing = new BitSet();
        missing.set(0, variates());
        for (int i = 0, width = width(); i < values.length; i++) {
            if (!Double.isNaN(values[i])) {
                missing.clear(i / width);
            }
        }
        return missing;
    }

    /** The values, with another variate standing in for each that is missing, so that no NaN enters a derivative. */
    Var filledIn(BitSet missing) {
        double[] values = values().values().clone();
        int known = missing.nextClearBit(0);
        if (known < variates()) {
            missing.stream().forEach(i -> System.arraycopy(values, known * width(), values, i * width(), width()));
        }
        return Var.of(values);
    }

    int variates() {
        int count = logDensity.size();
        for (Loop loop : loops) {
            count *= loop.to;
        }
        return count;
    }

    /** The variates that are not missing. */
    int[] kept() {
        int[] kept = new int[variates() - gaps.cardinality()];
        for (int i = 0, next = gaps.nextClearBit(0); i < kept.length; i++, next = gaps.nextClearBit(next + 1)) {
            kept[i] = next;
        }
        return kept;
    }

    /** How many values make up a variate. */
    int width() {
        return distribution.isUnivariate() ? 1 : variate.size() / logDensity.size();
    }

    /** Whether some value is given a density more than once, as a scalar is by a vector of means. */
    boolean repeatsValues() {
        return variate.size() < logDensity.size();
    }

    /** A value of one turn, for every turn. */
    Var overLoops(Var inTurn) {
        Var all = inTurn;
        for (Loop loop : loops) {
            all = Var.over(loop, all);
        }
        return all;
    }

    /** Of every variate, end to end. */
    Var values() {
        return overLoops(variate.repeatedTo(logDensity.size() * width()));
    }

    /** Of the variates that are {@link #kept}. */
    Var logDensities() {
        return gaps.isEmpty() ? overLoops(logDensity) : overLoops(logDensity).at(kept());
    }

    /** Whether all variates have the same value of an argument. */
    boolean shares(int argument) {
        Var given = distribution.arguments().get(argument);
        return given.loops.isEmpty() && (given.size() == 1 || !distribution.isUnivariate());
    }

    /** How many values of an argument one variate takes. */
    int widthOf(int argument) {
        return distribution.isUnivariate()
                ? 1
                : distribution.arguments().get(argument).size();
    }

    /** Each argument: once if it is {@linkplain #shares shared}, and otherwise for every variate, end to end. */
    List<Var> arguments() {
        List<Var> arguments = new ArrayList<>();
        for (int j = 0; j < distribution.arguments().size(); j++) {
            arguments.add(argument(j));
        }
        return arguments;
    }

    Var argument(int j) {
        Var given = distribution.arguments().get(j);
        return shares(j) ? given : overLoops(given.repeatedTo(logDensity.size() * widthOf(j)));
    }

    /** All the {@link #arguments} at some values of the parameters. It is for a few calls, and compiles nothing. */
    double[][] argumentsAt(double[] parameters) {
        return arguments().stream()
                .map(each -> Calculation.once(each, parameters))
                .toArray(double[][]::new);
    }

    /** @param columns the values of the {@link #arguments}, from those of the variate {@code first} on */
    void visit(double[][] columns, int first, int from, int to, Visitor visitor) {
        double[][] own = new double[columns.length][];
        boolean[] shared = new boolean[columns.length];
        for (int j = 0; j < own.length; j++) {
            shared[j] = shares(j);
            own[j] = shared[j] ? columns[j] : new double[widthOf(j)];
        }
        for (int i = from; i < to; i++) {
            for (int j = 0; j < own.length; j++) {
                if (!shared[j]) {
                    System.arraycopy(columns[j], (i - first) * own[j].length, own[j], 0, own[j].length);
                }
            }
            visitor.visit(i, own);
        }
    }
}
