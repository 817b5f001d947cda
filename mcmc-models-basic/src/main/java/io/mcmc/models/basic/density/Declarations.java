package io.mcmc.models.basic.density;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import io.mcmc.math.expression.Definition;
import io.mcmc.math.expression.Evaluation;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Literal;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.models.basic.density.DataRows.Indexed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The parameters that {@code --parameter} declares: {@code x}, {@code x>a}, {@code x<b} or {@code a<x<b}. With data,
 * {@code b[site]} stands for one parameter for each level of that column.
 */
final class Declarations {
    static final Option<List<String>> OPTION =
            Option.repeated("parameter", "BOUNDS", "A parameter, with any bounds: 'x', 's>0' or '0<p<1'. Repeatable.");

    /** A message gives the values of no more parameters than this. */
    private static final int MOST_DESCRIBED = 12;

    private final List<Quantity> parameters = new ArrayList<>();
    private final List<Vector> vectors = new ArrayList<>();

    /** The parameters that each name stands for: one, or all of a vector's. */
    private final Map<String, int[]> places = new HashMap<>();

    /** Consecutive parameters, one for each level of a column. */
    record Vector(String name, String column, List<String> levels, int start) {}

    private record Declared(Name name, Support support) {}

    Declarations(Options options) {
        this(options, Optional.empty());
    }

    Declarations(Options options, Optional<DataRows> data) {
        for (String text : options.get(OPTION)) {
            Declared declared = parse(text);
            Optional<Indexed> indexed = data.flatMap(rows -> indexed(declared.name(), rows));
            if (indexed.isPresent()) {
                addVector(indexed.get(), data.orElseThrow(), declared.support());
            } else {
                add(declared.name().name(), declared.support());
            }
        }
    }

    /** As they are written. */
    static List<Name> names(Options options) {
        return options.get(OPTION).stream().map(text -> parse(text).name()).toList();
    }

    /** An index that is neither a column nor a number is taken for a misspelt column. */
    private static Optional<Indexed> indexed(Name name, DataRows rows) {
        Optional<Indexed> indexed = rows.indexed(name);
        String index = Indexed.of(name.name()).map(Indexed::index).orElse("");
        if (indexed.isEmpty() && !index.matches("[0-9, ]*")) {
            throw name.place().unknown("There is no column '" + index + "' to index by", index, rows.names());
        }
        return indexed;
    }

    private void addVector(Indexed parts, DataRows rows, Support support) {
        List<String> levels = rows.index(parts.index()).levels();
        int start = size();
        claim(parts.vector(), IntStream.range(start, start + levels.size()).toArray());
        vectors.add(new Vector(parts.vector(), parts.index(), levels, start));
        for (String level : levels) {
            add(parts.vector() + "[" + level + "]", support);
        }
    }

    private void add(String name, Support support) {
        claim(name, size());
        parameters.add(Quantity.within(name, support));
    }

    private void claim(String name, int... indices) {
        if (places.put(name, indices) != null) {
            throw new InputException("--parameter declares '" + name + "' twice. Keep one.");
        }
    }

    List<Vector> vectors() {
        return List.copyOf(vectors);
    }

    List<Quantity> parameters() {
        return List.copyOf(parameters);
    }

    int size() {
        return parameters.size();
    }

    Support support(int index) {
        return parameters.get(index).support();
    }

    String name(int index) {
        return parameters.get(index).name();
    }

    boolean isBounded(int index) {
        return Double.isFinite(support(index).upper() - support(index).lower());
    }

    /** The expression that each {@code NAME=EXPR} of an option gives, by the index of its parameter. A vector's name gives it to all. */
    Map<Integer, Expression> assignments(Options options, Option<List<String>> option) {
        Map<Integer, Expression> assigned = new TreeMap<>();
        for (String text : options.find(option).orElse(List.of())) {
            Definition definition = Definition.parse(text, "--" + option.name());
            String name = definition.name();
            int[] indices = places.get(name);
            if (indices == null) {
                List<String> names =
                        new ArrayList<>(vectors.stream().map(Vector::name).toList());
                parameters.forEach(parameter -> names.add(parameter.name()));
                throw definition.place().unknown("There is no parameter '" + name + "'", name, names);
            }
            for (int index : indices) {
                if (assigned.put(index, definition.expression()) != null) {
                    throw definition.place().error("'" + name(index) + "' is given twice. Keep one.");
                }
            }
        }
        return assigned;
    }

    /** A point in words: {@code x = 1, s = 0.5}. */
    String describe(double[] point) {
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < Math.min(size(), MOST_DESCRIBED); i++) {
            text.add(name(i) + " = " + Literal.format(point[i]));
        }
        return size() > MOST_DESCRIBED ? text + " and " + (size() - MOST_DESCRIBED) + " more" : text.toString();
    }

    private static Declared parse(String text) {
        String origin = "--parameter '" + text + "'";
        boolean descending = text.contains(">");
        List<Expression> parts = new ArrayList<>();
        for (String part : text.replace("<=", "<").replace(">=", ">").split(descending ? ">" : "<", -1)) {
            parts.add(Expression.parse(part, origin));
        }
        int at = parts.size() == 3 || (parts.size() == 2 && isBound(parts.get(0), parts.get(1))) ? 1 : 0;
        if (parts.size() > 3 || (descending && text.contains("<")) || !(parts.get(at) instanceof Name name)) {
            throw new InputException(origin + " is not a declaration. Write x, x>a, x<b or a<x<b.");
        }
        double outermost = descending ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        double before = at > 0 ? Evaluation.constant(parts.get(0)) : outermost;
        double after = at + 1 < parts.size() ? Evaluation.constant(parts.get(at + 1)) : -outermost;
        if (!(descending ? after < before : before < after)) {
            throw new InputException(origin + " leaves no room between its bounds. Put the lower one below the upper.");
        }
        return new Declared(name, new Support(Math.min(before, after), Math.max(before, after)));
    }

    /** Whether the first of two sides is the bound, as in {@code pi<x} but not in {@code pi<1} or {@code x<pi}. */
    private static boolean isBound(Expression first, Expression second) {
        return !(first instanceof Name name)
                || (Evaluation.isConstant(name.name())
                        && second instanceof Name other
                        && !Evaluation.isConstant(other.name()));
    }
}
