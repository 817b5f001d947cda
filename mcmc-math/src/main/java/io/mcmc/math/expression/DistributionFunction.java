package io.mcmc.math.expression;

import io.mcmc.math.autodiff.Var;
import io.mcmc.math.catalogue.Univariate;
import io.mcmc.math.expression.Expression.Argument;
import io.mcmc.math.expression.Expression.Call;
import io.mcmc.math.expression.Expression.Infix;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A density or a distribution function of the catalogue, under R's name, as {@code dnorm} and {@code pnorm} are, or under
 * Stan's: {@code normal_lpdf}, {@code poisson_lpmf}, {@code normal_lcdf} and {@code normal_lccdf}.
 *
 * @param r null under Stan's name
 */
record DistributionFunction(Univariate entry, @Nullable RFamily r, Kind kind) {
    enum Kind {
        DENSITY,
        LOWER_TAIL,
        UPPER_TAIL
    }

    static Optional<DistributionFunction> named(String name) {
        return Optional.ofNullable(spelledLike(name).get(name));
    }

    /** All under Stan's names if this one has an underscore, as only they do, and otherwise all under R's. */
    static Map<String, DistributionFunction> spelledLike(String name) {
        Map<String, DistributionFunction> all = new LinkedHashMap<>();
        if (name.indexOf('_') < 0) {
            for (RFamily r : RFamily.values()) {
                all.put("d" + r.stem(), new DistributionFunction(r.entry, r, Kind.DENSITY));
                all.put("p" + r.stem(), new DistributionFunction(r.entry, r, Kind.LOWER_TAIL));
            }
            return all;
        }
        for (Univariate entry : Univariate.values()) {
            String density = entry.isDiscrete() ? "_lpmf" : "_lpdf";
            all.put(entry.label() + density, new DistributionFunction(entry, null, Kind.DENSITY));
            all.put(entry.label() + "_lcdf", new DistributionFunction(entry, null, Kind.LOWER_TAIL));
            all.put(entry.label() + "_lccdf", new DistributionFunction(entry, null, Kind.UPPER_TAIL));
        }
        return all;
    }

    boolean isStans() {
        return r == null;
    }

    Arguments match(Call call, Function<Expression, Var> compiler) {
        if (r == null) {
            List<String> names = new ArrayList<>(List.of("y"));
            names.addAll(entry.argumentNames());
            return new Arguments(String.join(",", names), withoutBar(call), compiler);
        }
        String signature =
                kind == Kind.DENSITY ? "x," + r.signature() + ",log" : "q," + r.signature() + ",lower.tail,log.p";
        return new Arguments(signature, call, compiler);
    }

    /** Stan puts a bar after the variate, which has been parsed as an operator. */
    private static Call withoutBar(Call call) {
        List<Argument> arguments = new ArrayList<>(call.arguments());
        if (!arguments.isEmpty() && arguments.get(0).value() instanceof Infix bar && bar.operator() == Operator.OR) {
            Argument first = arguments.get(0);
            arguments.set(0, new Argument(first.name(), bar.left(), first.place()));
            arguments.add(1, new Argument("", bar.right(), bar.right().place()));
        }
        return new Call(call.function(), arguments, call.place());
    }

    /** Whether the call itself asks for the logarithm. */
    boolean isInLogs(Arguments a) {
        return r == null || a.flag(a.size() - 1, false);
    }

    /** The variate, and then the entry's arguments. */
    Var[] operands(Arguments a) {
        Var[] operands = new Var[entry.argumentNames().size() + 1];
        operands[0] = a.get(0);
        if (r == null) {
            for (int i = 1; i < operands.length; i++) {
                operands[i] = a.get(i);
            }
        } else {
            System.arraycopy(r.arguments(a), 0, operands, 1, operands.length - 1);
        }
        return operands;
    }

    /** Element by element. */
    Var value(Arguments a, Var[] operands, boolean inLogs) {
        if (kind == Kind.DENSITY) {
            Var log = Var.apply(entry.logDensity(), operands);
            return inLogs ? log : log.exp();
        }
        boolean above = r == null ? kind == Kind.UPPER_TAIL : !a.flag(a.size() - 2, true);
        return Var.apply(inLogs ? entry.logTail(above) : entry.tail(above), operands);
    }
}
