package io.mcmc.math.expression;

import io.mcmc.math.autodiff.Binary;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.expression.Expression.Argument;
import io.mcmc.math.expression.Expression.Call;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call's arguments, matched to its function's as R matches them: exact names first, then the rest by position. */
public final class Arguments {
    private final Call call;
    private final List<String> names = new ArrayList<>();
    private final @Nullable Expression[] matched;
    private final Function<Expression, Var> compiler;

    /**
     * Matches the arguments, and refuses any that does not fit.
     *
     * @param signature the function's arguments in order, with commas between them
     * @param compiler gives an argument its value
     */
    Arguments(String signature, Call call, Function<Expression, Var> compiler) {
        this.call = call;
        this.compiler = compiler;
        if (signature.equals(Builtin.ANY)) {
            names.addAll(Collections.nCopies(Math.max(1, call.arguments().size()), Builtin.ANY));
        } else {
            names.addAll(List.of(signature.replace("?", "").split(",")));
        }
        matched = new Expression[names.size()];
        for (Argument argument : call.arguments()) {
            if (!argument.name().isEmpty()) {
                matchByName(argument);
            }
        }
        int free = 0;
        for (Argument argument : call.arguments()) {
            if (argument.name().isEmpty()) {
                while (free < matched.length && has(free)) {
                    free++;
                }
                if (free == matched.length) {
                    throw argument.place().error("This argument is one too many for " + usage() + ".");
                }
                matched[free] = argument.value();
            }
        }
    }

    private void matchByName(Argument argument) {
        int index = names.indexOf(argument.name());
        if (index < 0) {
            String problem = call.function() + " has no argument '" + argument.name() + "'";
            throw argument.place().unknown(problem, argument.name(), names.contains(Builtin.ANY) ? List.of() : names);
        }
        if (has(index)) {
            throw argument.place().error("The argument '" + argument.name() + "' is given twice.");
        }
        matched[index] = argument.value();
    }

    int size() {
        return matched.length;
    }

    public boolean has(int index) {
        return matched[index] != null;
    }

    /** Whether an argument is given in place of another that says the same in other terms. */
    boolean hasInstead(int index, int other) {
        if (has(index) && has(other)) {
            throw call.place().error("Give " + names.get(other) + " or " + names.get(index) + ", not both.");
        }
        return has(index);
    }

    public Expression expression(int index) {
        Expression expression = matched[index];
        if (expression == null) {
            throw call.place().error("The argument '" + names.get(index) + "' of " + usage() + " is missing.");
        }
        return expression;
    }

    Var get(int index) {
        return compiler.apply(expression(index));
    }

    Var get(int index, double fallback) {
        return has(index) ? get(index) : Var.of(fallback);
    }

    /** A switch, which is refused unless it is plainly true or false: any other number is a misplaced argument. */
    public boolean flag(int index, boolean fallback) {
        if (matched[index] instanceof Expression.Name name
                && Evaluation.truth(name.name()).isPresent()) {
            return Evaluation.truth(name.name()).get();
        }
        Var flag = get(index, fallback ? 1 : 0);
        if (!flag.isConstant() || flag.size() != 1 || (flag.values()[0] != 0 && flag.values()[0] != 1)) {
            throw expression(index)
                    .place()
                    .error("In " + usage() + ", " + names.get(index) + " must be TRUE or FALSE.");
        }
        return flag.values()[0] == 1;
    }

    /** All the arguments combined element by element, from left to right. */
    Var fold(Binary function) {
        Var result = get(0);
        for (int i = 1; i < size(); i++) {
            result = result.apply(function, get(i));
        }
        return result;
    }

    /** All the arguments end to end. */
    Var joined() {
        Var[] parts = new Var[size()];
        Arrays.setAll(parts, this::get);
        return Var.join(parts);
    }

    private String usage() {
        return call.function() + "(" + (names.contains(Builtin.ANY) ? Builtin.ANY : String.join(", ", names)) + ")";
    }
}
