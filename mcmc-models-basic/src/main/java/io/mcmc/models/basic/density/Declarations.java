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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The parameters that {@code --parameter} declares: {@code x}, {@code x>a}, {@code x<b} or {@code a<x<b}. */
final class Declarations {
    static final Option<List<String>> OPTION =
            Option.repeated("parameter", "BOUNDS", "A parameter, with any bounds: 'x', 's>0' or '0<p<1'. Repeatable.");

    private final List<Quantity> parameters = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    Declarations(Options options) {
        for (String text : options.get(OPTION)) {
            Quantity parameter = parse(text);
            if (names.contains(parameter.name())) {
                throw new InputException("--parameter declares '" + parameter.name() + "' twice. Keep one.");
            }
            parameters.add(parameter);
            names.add(parameter.name());
        }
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
        return names.get(index);
    }

    boolean isBounded(int index) {
        return Double.isFinite(support(index).upper() - support(index).lower());
    }

    /** The expression that each {@code NAME=EXPR} of an option gives, by the index of its parameter. */
    Map<Integer, Expression> assignments(Options options, Option<List<String>> option) {
        Map<Integer, Expression> assigned = new TreeMap<>();
        for (String text : options.find(option).orElse(List.of())) {
            Definition definition = Definition.parse(text, "--" + option.name());
            String name = definition.name();
            if (!names.contains(name)) {
                throw definition.place().unknown("There is no parameter '" + name + "'", name, names);
            }
            if (assigned.put(names.indexOf(name), definition.expression()) != null) {
                throw definition.place().error("'" + name + "' is given twice. Keep one.");
            }
        }
        return assigned;
    }

    /** A point in words: {@code x = 1, s = 0.5}. */
    String describe(double[] point) {
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < size(); i++) {
            text.add(name(i) + " = " + Literal.format(point[i]));
        }
        return text.toString();
    }

    private static Quantity parse(String text) {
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
        return Quantity.within(name.name(), new Support(Math.min(before, after), Math.max(before, after)));
    }

    /** Whether the first of two sides is the bound, as in {@code pi<x} but not in {@code pi<1} or {@code x<pi}. */
    private static boolean isBound(Expression first, Expression second) {
        return !(first instanceof Name name)
                || (Evaluation.isConstant(name.name())
                        && second instanceof Name other
                        && !Evaluation.isConstant(other.name()));
    }
}
