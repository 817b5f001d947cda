package io.mcmc.models.basic.density;

import io.mcmc.api.Column;
import io.mcmc.api.InputException;
import io.mcmc.api.Request;
import io.mcmc.api.Table;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.expression.Definition;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Scope;
import io.mcmc.math.expression.Translator;
import io.mcmc.models.basic.input.CompleteRows;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What the names in a user's expressions stand for: parameters, columns and derived quantities. */
final class Variables implements Scope {
    private final Map<String, Var> values = new HashMap<>();
    private final Set<String> names = new LinkedHashSet<>();

    Variables(Declarations declarations) {
        for (int i = 0; i < declarations.size(); i++) {
            put(declarations.name(i), Var.input(i, 1));
        }
    }

    /** Reads the columns that the uses name, over the rows that miss none of them. */
    void addColumns(Request request, List<Name> uses) {
        Table table = request.data();
        Map<String, double[]> columns = new HashMap<>();
        for (Name use : uses) {
            if (table.names().contains(use.name())) {
                columns.put(use.name(), numbers(table, use));
            }
        }
        names.addAll(table.names());
        if (!columns.isEmpty()) {
            CompleteRows rows = new CompleteRows(columns.values(), request);
            columns.forEach((name, column) -> put(name, Var.of(rows.of(column))));
        }
    }

    private double[] numbers(Table table, Name use) {
        if (values.containsKey(use.name())) {
            throw use.place().error("'" + use.name() + "' is both a parameter and a column. Rename the parameter.");
        }
        Column column = table.column(use.name());
        try {
            return column.numbers();
        } catch (InputException notNumbers) {
            throw use.place().error("The column '" + use.name() + "' holds text. " + notNumbers.getMessage());
        }
    }

    /** Adds a derived quantity, which later expressions may use. */
    Var define(Definition definition) {
        if (names.contains(definition.name())) {
            throw definition.place().error("The name '" + definition.name() + "' is taken. Choose another.");
        }
        Var value = scalar(definition.expression(), new Translator(this));
        put(definition.name(), value);
        return value;
    }

    /** An expression's value, which must be one number. */
    static Var scalar(Expression expression, Translator translator) {
        Var value = translator.translate(expression);
        if (value.size() != 1) {
            throw expression
                    .place()
                    .error("This gives " + value.size() + " numbers, one for each row, where one is needed. Put sum( )"
                            + " around the terms that use a column.");
        }
        return value;
    }

    private void put(String name, Var value) {
        names.add(name);
        values.put(name, value);
    }

    @Override
    public Collection<String> names() {
        return names;
    }

    @Override
    public Var value(Name name) {
        return Objects.requireNonNull(values.get(name.name()));
    }
}
