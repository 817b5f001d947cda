package io.mcmc.models.basic.density;

import io.mcmc.api.Factor;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.expression.Definition;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Scope;
import io.mcmc.math.expression.Translator;
import io.mcmc.models.basic.density.DataRows.Indexed;
import io.mcmc.models.basic.density.Declarations.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** What the names in a user's expressions stand for: parameters, columns and derived quantities. */
final class Variables implements Scope {
    private final Map<String, Var> values = new HashMap<>();
    private final Set<String> names = new LinkedHashSet<>();

    /** The parameters that a name reads. */
    private final Map<String, int[]> reads = new HashMap<>();

    Variables(Declarations declarations) {
        for (int i = 0; i < declarations.size(); i++) {
            put(declarations.name(i), Var.input(i, 1));
            reads.put(declarations.name(i), new int[] {i});
        }
    }

    /** With the vectors among the parameters, and the columns and indexed vectors that some uses name. */
    Variables(Declarations declarations, DataRows rows, List<Name> uses) {
        this(declarations);
        Map<String, Vector> vectors = new HashMap<>();
        for (Vector vector : declarations.vectors()) {
            vectors.put(vector.name(), vector);
            // With a level for each row, the whole vector can meet a column, so it must be in the rows' order.
            int[] codes = rows.index(vector.column()).codes();
            int size = vector.levels().size();
            putElements(
                    vector.name(),
                    vector,
                    codes.length == size ? codes : IntStream.range(0, size).toArray());
        }
        for (Name use : uses) {
            if (rows.numbers().containsKey(use.name()) && values.containsKey(use.name())) {
                throw use.place().error("'" + use.name() + "' is both a parameter and a column. Rename the parameter.");
            }
            Indexed parts = rows.indexed(use).orElse(null);
            if (parts != null) {
                Vector vector = vectors.get(parts.vector());
                if (vector == null) {
                    throw use.place()
                            .error("Only a vector of parameters can be indexed by a column. Declare it as --parameter '"
                                    + use.name() + "'.");
                }
                putElements(use.name(), vector, elementsByRow(use, vector, rows, parts.index()));
            }
        }
        names.addAll(rows.names());
        rows.numbers().forEach((name, column) -> put(name, Var.of(column)));
    }

    /** Any column can index a vector that has all its levels, as both teams of a match do. */
    private static int[] elementsByRow(Name use, Vector vector, DataRows rows, String column) {
        Map<String, Integer> elements = new HashMap<>();
        vector.levels().forEach(level -> elements.put(level, elements.size()));
        Factor factor = rows.index(column);
        int[] byRow = new int[factor.codes().length];
        for (int row = 0; row < byRow.length; row++) {
            String level = factor.levels().get(factor.codes()[row]);
            Integer element = elements.get(level);
            if (element == null) {
                throw use.place()
                        .error("In " + rows.locate(row) + ", " + column + " = " + level + " is no level of "
                                + vector.column() + ", so " + vector.name() + " has no element for it.");
            }
            byRow[row] = element;
        }
        return byRow;
    }

    private void putElements(String name, Vector vector, int[] elements) {
        Var whole = Var.input(vector.start(), vector.levels().size());
        boolean inOrder =
                Arrays.equals(elements, IntStream.range(0, whole.size()).toArray());
        put(name, inOrder ? whole : whole.at(elements));
        reads.put(
                name,
                Arrays.stream(elements).map(element -> vector.start() + element).toArray());
    }

    BitSet parametersOf(Expression expression) {
        BitSet used = new BitSet();
        for (Name name : expression.names()) {
            Arrays.stream(reads.getOrDefault(name.name(), new int[0])).forEach(used::set);
        }
        return used;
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
                    .error("This gives " + value.size() + " numbers where one is needed. Put sum( ) around each"
                            + " term that uses a column or a vector of parameters.");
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
