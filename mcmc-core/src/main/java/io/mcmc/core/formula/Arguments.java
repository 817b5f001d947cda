package io.mcmc.core.formula;

import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Argument;
import io.mcmc.math.expression.Expression.Call;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The arguments of a call of one of the formula's own functions, matched by name and then by position, as in R. */
final class Arguments {
    private final Call call;
    private final Map<String, Expression> values = new HashMap<>();

    Arguments(Call call, String... parameters) {
        this.call = call;
        Deque<String> open = new ArrayDeque<>(List.of(parameters));
        List<Argument> namedFirst = new ArrayList<>();
        for (Argument argument : call.arguments()) {
            namedFirst.add(argument.name().isEmpty() ? namedFirst.size() : 0, argument);
        }
        for (Argument argument : namedFirst) {
            String name = argument.name().isEmpty() ? open.peek() : argument.name();
            if (name == null || !open.remove(name)) {
                throw argument.place()
                        .error("This argument does not fit " + call.function() + "(" + String.join(", ", parameters)
                                + ").");
            }
            values.put(name, argument.value());
        }
    }

    /** The argument of a function that takes one. */
    static Expression only(Call call) {
        return new Arguments(call, "x").get("x");
    }

    Optional<Expression> find(String parameter) {
        return Optional.ofNullable(values.get(parameter));
    }

    Expression get(String parameter) {
        Expression value = values.get(parameter);
        if (value == null) {
            throw call.place().error(call.function() + " needs its argument '" + parameter + "'.");
        }
        return value;
    }

    /** The argument's truth, if it is absent or written as {@code TRUE} or {@code FALSE}. */
    Optional<Boolean> flag(String parameter, boolean whenAbsent) {
        return switch (find(parameter).map(Expression::deparse).orElse(whenAbsent ? "TRUE" : "FALSE")) {
            case "TRUE" -> Optional.of(true);
            case "FALSE" -> Optional.of(false);
            default -> Optional.empty();
        };
    }
}
