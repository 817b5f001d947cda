package io.mcmc.models.basic.markov;

import io.mcmc.api.Column;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Table;
import io.mcmc.api.Tool;
import io.mcmc.math.expression.Evaluation;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Literal;
import io.mcmc.math.linalg.Matrices;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Reads a chain and a starting distribution, and refuses what are not probabilities. */
final class ChainInput {
    static final Option<String> MATRIX = Option.text(
            "matrix",
            "FILE|ROWS",
            "The transition matrix, a row for each state that is left: a CSV file whose header names the states, or"
                    + " '0.9,0.1;0.5,0.5'.");
    static final Option<String> STATES =
            Option.text("states", "A,B...", "The names of the states of a matrix that is written out.");
    static final Option<String> INITIAL =
            Option.text("initial", "STATE|P,P...", "The state, or the probabilities of the states, at step 0.");

    private static final int MOST_STATES = 2000;
    private static final double TOLERANCE = 1e-6;

    private ChainInput() {}

    static FiniteChain chain(Tool.Input input) {
        Options options = input.options();
        String matrix = options.get(MATRIX);
        if (matrix.indexOf(';') >= 0 || matrix.chars().allMatch(each -> "0123456789.,/- ".indexOf(each) >= 0)) {
            return written(matrix, options.find(STATES));
        }
        if (options.isGiven(STATES)) {
            throw new InputException("The header of " + matrix + " names the states. Leave out --states.");
        }
        return ofTable(input.read(Path.of(matrix)));
    }

    static double[] initial(Options options, FiniteChain chain) {
        String text = options.get(INITIAL);
        int state = chain.states().indexOf(text.strip());
        if (state >= 0) {
            double[] certain = new double[chain.size()];
            certain[state] = 1;
            return certain;
        }
        if (text.indexOf(',') < 0) {
            throw InputException.unknown("--initial names no state: '" + text + "'", text, chain.states());
        }
        return probabilities(numbers(text, "--initial"), chain.states(), "--initial", "");
    }

    private static FiniteChain written(String matrix, Optional<String> names) {
        double[][] rows = Arrays.stream(matrix.split(";", -1))
                .filter(row -> !row.isBlank())
                .map(row -> numbers(row, "--matrix"))
                .toArray(double[][]::new);
        List<String> states = names.isPresent()
                ? Arrays.stream(names.get().split(",", -1)).map(String::strip).toList()
                : IntStream.rangeClosed(1, rows.length)
                        .mapToObj(Integer::toString)
                        .toList();
        if (rows.length == 0) {
            throw new InputException("--matrix is empty. Write its rows, as in '0.9,0.1;0.5,0.5'.");
        }
        if (states.size() != rows.length || states.contains("") || new HashSet<>(states).size() < states.size()) {
            throw new InputException(
                    "--states needs " + rows.length + " different names, one for each row of --matrix.");
        }
        return checked(states, rows, row -> "Row " + (row + 1) + " of --matrix");
    }

    /** A first column that repeats the header's names, as R and spreadsheets save a matrix, labels the rows. */
    private static FiniteChain ofTable(Table table) {
        List<String> names = table.names();
        boolean labelled = names.size() == table.rows() + 1 && labelsRows(table);
        List<String> states = labelled ? names.subList(1, names.size()) : names;
        if (states.size() != table.rows()) {
            throw new InputException("--matrix must be square, but it has " + table.rows() + " rows under a header of "
                    + names.size() + " names. Any column of row labels must come first, in the header's order.");
        }
        double[][] columns =
                states.stream().map(state -> table.column(state).numbers()).toArray(double[][]::new);
        return checked(states, Matrices.transpose(columns), table::locate);
    }

    private static boolean labelsRows(Table table) {
        Column first = table.column(table.names().get(0));
        return IntStream.range(0, table.rows())
                .allMatch(
                        row -> first.text(row).equals(Optional.of(table.names().get(row + 1))));
    }

    private static FiniteChain checked(List<String> states, double[][] rows, IntFunction<String> locator) {
        if (rows.length > MOST_STATES) {
            throw new InputException("--matrix has " + rows.length + " states; the most is " + MOST_STATES + ".");
        }
        boolean square = Arrays.stream(rows).allMatch(row -> row.length == rows.length);
        String hint = square && Arrays.stream(Matrices.transpose(rows)).allMatch(ChainInput::sumsToOne)
                ? " The columns do, so transpose the matrix: a row holds the probabilities of leaving its state."
                : "";
        double[][] transitions = new double[rows.length][];
        Arrays.setAll(
                transitions,
                row -> probabilities(
                        rows[row], states, locator.apply(row), square ? hint : " The matrix must be square."));
        return new FiniteChain(List.copyOf(states), transitions);
    }

    private static double[] probabilities(double[] values, List<String> states, String place, String hint) {
        if (values.length != states.size()) {
            throw new InputException(
                    place + " has " + values.length + " entries for " + states.size() + " states." + hint);
        }
        for (int i = 0; i < values.length; i++) {
            if (!(values[i] >= 0)) {
                String found = Double.isNaN(values[i]) ? "missing" : Literal.format(values[i]);
                throw new InputException(place + ": the entry for state " + states.get(i) + " is " + found
                        + ", but it must be a probability, from 0 to 1.");
            }
        }
        if (!sumsToOne(values)) {
            throw new InputException(
                    place + " sums to " + Literal.format(Arrays.stream(values).sum()) + ", but must sum to 1." + hint);
        }
        return FiniteChain.normalised(values);
    }

    /** Three times 0.333333 is on the limit, and passes. */
    private static boolean sumsToOne(double[] values) {
        return Math.abs(Arrays.stream(values).sum() - 1) <= TOLERANCE + Math.ulp(8.0);
    }

    private static double[] numbers(String text, String origin) {
        return Arrays.stream(text.split(",", -1))
                .mapToDouble(cell -> Evaluation.constant(Expression.parse(cell, origin)))
                .toArray();
    }
}
