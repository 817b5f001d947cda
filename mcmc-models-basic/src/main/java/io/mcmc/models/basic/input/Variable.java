package io.mcmc.models.basic.input;

import io.mcmc.api.Column;
import io.mcmc.api.Factor;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.api.Table;
import io.mcmc.math.expression.Evaluation;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Literal;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.IntFunction;

/**
 * The values of an option that names a column if there are data, and otherwise lists numbers.
 *
 * @param values NaN where missing; for a column of text, each row's index among the levels
 * @param levels empty unless the column is of text
 * @param locator says where the user finds a value
 */
public record Variable(String name, double[] values, List<String> levels, IntFunction<String> locator) {
    private static final String MISSING = "NA";

    /** Declares such an option. */
    public static Option<String> option(String name, String help) {
        return Option.text(name, "COLUMN|X[,X...]", help);
    }

    public static Variable numbers(Request request, Option<String> option) {
        return read(request, option, false);
    }

    /** As {@link #numbers}, but a column of text is read as levels. */
    public static Variable numbersOrLevels(Request request, Option<String> option) {
        return read(request, option, true);
    }

    /** A variable that goes with this one row for row, or is one number for all rows. */
    public Variable companion(Request request, Option<String> option) {
        String text = request.options().get(option);
        boolean isColumn = request.hasData()
                && request.options().isGiven(option)
                && (request.data().names().contains(text) || !startsAsNumber(text));
        Variable other = isColumn ? numbers(request, option) : listed(option.name(), text);
        if (other.values.length == 1) {
            double[] repeated = new double[values.length];
            Arrays.fill(repeated, other.values[0]);
            return new Variable(other.name, repeated, List.of(), row -> other.locator.apply(0));
        }
        if (other.values.length != values.length) {
            throw new InputException("--" + option.name() + " has " + other.values.length + " values, but " + name
                    + " has " + values.length + ". Give as many, or one for all.");
        }
        return other;
    }

    /** Refuses any value that is not a whole number from 0 up. */
    public Variable requireCounts() {
        return require(value -> value >= 0 && value == Math.rint(value), "a count must be a whole number from 0 up");
    }

    public Variable requirePositive() {
        return require(value -> value > 0, "it must be above 0");
    }

    /** Refuses a value, giving its place and the rule that it breaks. */
    public InputException refusal(int row, String rule) {
        return new InputException(locator.apply(row) + " is " + Literal.format(values[row]) + ", but " + rule + ".");
    }

    private Variable require(DoublePredicate fit, String rule) {
        for (int row = 0; row < values.length; row++) {
            if (!Double.isNaN(values[row]) && !fit.test(values[row])) {
                throw refusal(row, rule);
            }
        }
        return this;
    }

    private static Variable read(Request request, Option<String> option, boolean levelsAllowed) {
        String text = request.options().get(option);
        if (!request.hasData()) {
            return listed(option.name(), text);
        }
        Table table = request.data();
        Column column = table.column(text);
        IntFunction<String> locator = row -> table.locate(row) + ": " + text;
        if (column.isNumeric() || !levelsAllowed) {
            return new Variable(text, column.numbers(), List.of(), locator);
        }
        Factor factor = column.factor();
        double[] codes = new double[table.rows()];
        Arrays.setAll(codes, row -> factor.codes()[row] == Factor.MISSING ? Double.NaN : factor.codes()[row]);
        return new Variable(text, codes, factor.levels(), locator);
    }

    private static Variable listed(String name, String text) {
        if (!startsAsNumber(text) && !text.startsWith(MISSING)) {
            throw new InputException("--" + name + " needs numbers with commas between them. If '" + text
                    + "' is a column, give its file with --data.");
        }
        String flag = "--" + name;
        String[] cells = text.split(",", -1);
        double[] values = new double[cells.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = cells[i].strip().equals(MISSING) ? Double.NaN : number(cells[i], flag);
        }
        return new Variable(
                name, values, List.of(), row -> values.length == 1 ? flag : "Value " + (row + 1) + " of " + flag);
    }

    private static double number(String cell, String flag) {
        Expression expression = Expression.parse(cell, flag);
        double value = Evaluation.constant(expression);
        if (!Double.isFinite(value)) {
            throw expression.place().error("Expected a finite number.");
        }
        return value;
    }

    private static boolean startsAsNumber(String text) {
        return !text.isBlank() && "0123456789+-.".indexOf(text.strip().charAt(0)) >= 0;
    }
}
