package io.mcmc.core.formula;

import io.mcmc.api.Column;
import io.mcmc.api.Factor;
import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import io.mcmc.core.table.Tables;
import io.mcmc.math.expression.Evaluation;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Call;
import io.mcmc.math.expression.Expression.Group;
import io.mcmc.math.expression.Expression.Infix;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Expression.Prefix;
import io.mcmc.math.expression.Operator;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The values of a formula's variables over the kept rows of a table. A frame of new rows takes whatever was learnt from
 * data (levels, means, bases) from the frame that was fitted.
 */
final class Frame {
    private static final Set<String> FACTOR_FUNCTIONS = Set.of("factor", "as.factor");
    private static final Set<Operator> LOGICAL =
            Set.of(Operator.NOT, Operator.AND, Operator.OR, Operator.DOUBLE_AND, Operator.DOUBLE_OR, Operator.IN);

    private final Table table;
    private final Rows rows;
    private final References references;
    private final Set<String> names;
    private final Frame fitted;

    /** Filled while the fitted design is built, and only read afterwards. */
    private final IdentityHashMap<Expression, double[]> learnt;

    Frame(Table table, Rows rows, References references) {
        this.table = table;
        this.rows = rows;
        this.references = references;
        this.names = new LinkedHashSet<>(table.names());
        this.fitted = this;
        this.learnt = new IdentityHashMap<>();
    }

    Frame(Table newRows, Rows rows, Frame fitted) {
        this.table = newRows;
        this.rows = rows;
        this.references = new References(Map.of());
        this.names = fitted.names;
        this.fitted = fitted;
        this.learnt = fitted.learnt;
    }

    Frame fitted() {
        return fitted;
    }

    boolean isFitted() {
        return fitted == this;
    }

    Rows rows() {
        return rows;
    }

    /** The fitted table's columns. One that only the new rows have must not hide a constant. */
    Set<String> names() {
        return names;
    }

    /** What was learnt for a node from the fitted rows; the fitted frame learns it now. */
    double[] learnt(Expression node, Supplier<double[]> learn) {
        double[] known = learnt.get(node);
        if (known == null) {
            known = learn.get();
            learnt.put(node, known);
        }
        return known;
    }

    ColumnView column(String name) {
        return new ColumnView(table.column(name), rows, references);
    }

    /** Any variable but {@code poly} as a column, which is missing wherever a column that it uses is. */
    ColumnView column(Expression variable) {
        if (variable instanceof Name name) {
            return column(name.name());
        }
        if (variable instanceof Call call && isFactorCall(call)) {
            return column(Transforms.onlyArgument(call)).withFactor(Column::verbatimFactor);
        }
        double[] values = numbers(variable);
        String name = variable.deparse();
        Table computed = isLogical(variable)
                ? Tables.builder().text(name, truths(values)).build()
                : Tables.builder().numbers(name, values).build();
        return new ColumnView(computed.column(name), Rows.all(computed), references);
    }

    /** A column of the response, whose levels are the fitted ones and never include a stray word. */
    Column response(Expression variable) {
        return column(variable).withFactor(column -> {
            if (column.isNumeric() && !isFactorCall(variable)) {
                column.numbers();
            }
            return factor(variable);
        });
    }

    boolean isFactor(Expression variable) {
        return variable instanceof Name name
                ? !fitted.table.column(name.name()).isNumeric()
                : isFactorCall(variable) || isLogical(variable);
    }

    /** A variable with the fitted levels, followed by any that only the new rows have. */
    Factor openFactor(Expression variable) {
        return isFitted() ? column(variable).factor() : Factors.match(fitted.column(variable), column(variable));
    }

    /** A variable with the fitted levels and no others. */
    Factor factor(Expression variable) {
        Factor factor = openFactor(variable);
        List<String> known =
                isFitted() ? factor.levels() : fitted.factor(variable).levels();
        for (int row = 0; factor.levels().size() > known.size(); row++) {
            if (factor.codes()[row] >= known.size()) {
                String level = factor.levels().get(factor.codes()[row]);
                throw InputException.unknown(
                        rows.locate(row) + ": " + variable.deparse() + " has the level '" + level
                                + "', which the fitted data do not have",
                        level,
                        known);
            }
        }
        return factor;
    }

    /** A variable's values: NaN wherever a column that it uses is missing, and finite elsewhere. */
    double[] numbers(Expression variable) {
        if (variable instanceof Name name && names.contains(name.name())) {
            return column(name.name()).numbers();
        }
        double[] values = Evaluation.overColumns(variable, rows.size(), new Transforms(this))
                .clone();
        BitSet missing = new BitSet();
        for (Name name : variable.names()) {
            if (names.contains(name.name())) {
                missing.or(column(name.name()).missing());
            }
        }
        for (int row = 0; row < values.length; row++) {
            if (missing.get(row)) {
                values[row] = Double.NaN;
            } else if (!Double.isFinite(values[row])) {
                throw notFinite(variable.deparse(), values[row], row);
            }
        }
        return values;
    }

    /** Gives the values back, once it has seen that none has overflowed. */
    double[] finite(double[] values, String what) {
        for (int row = 0; row < values.length; row++) {
            if (!Double.isFinite(values[row])) {
                throw notFinite(what, values[row], row);
            }
        }
        return values;
    }

    private InputException notFinite(String what, double value, int row) {
        return new InputException(rows.locate(row) + ": " + what + " is " + Expression.Literal.format(value)
                + ", which is not a finite number. Mend or remove the row, or change the formula.");
    }

    static boolean isFactorCall(Expression variable) {
        return variable instanceof Call call && FACTOR_FUNCTIONS.contains(call.function());
    }

    /** R treats the result of a comparison as a factor, and names its column {@code I(x > 0)TRUE}. */
    private static boolean isLogical(Expression variable) {
        if (variable instanceof Group group) {
            return isLogical(group.inner());
        }
        if (variable instanceof Call call) {
            return call.function().equals("I") && isLogical(Transforms.onlyArgument(call));
        }
        if (variable instanceof Infix infix) {
            return infix.operator().isComparison() || LOGICAL.contains(infix.operator());
        }
        return variable instanceof Prefix prefix && LOGICAL.contains(prefix.operator());
    }

    private static String[] truths(double[] values) {
        String[] truths = new String[values.length];
        for (int row = 0; row < truths.length; row++) {
            truths[row] = Double.isNaN(values[row]) ? "NA" : values[row] != 0 ? "TRUE" : "FALSE";
        }
        return truths;
    }
}
