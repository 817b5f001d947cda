package io.mcmc.models.basic.density;

import io.mcmc.api.InputException;
import io.mcmc.api.Model;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Quantity;
import io.mcmc.api.Request;
import io.mcmc.math.autodiff.Calculation;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.expression.Definition;
import io.mcmc.math.expression.Evaluation;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Misfit;
import io.mcmc.math.regression.Alias;
import io.mcmc.math.regression.Aliased;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Any density that can be written as an expression. */
public final class DensityProvider implements Aliased {
    private static final Option<List<String>> DERIVE =
            Option.repeated("derive", "NAME=EXPR", "A further output, which may use earlier ones. Repeatable.");
    private static final Option<List<String>> INIT =
            Option.repeated("init", "NAME=X", "Where the search for a parameter's mode starts. Repeatable.");

    private static final Alias ALIAS = Alias.of("MCMCmetrop1R")
            .refusing("Write the density's logarithm with --log-density.", "fun", "logfun")
            .refusing(
                    "Declare each parameter with --parameter; --init NAME=X starts the search for a mode.",
                    "theta-init")
            .refusing("Give bounds with --parameter, as in --parameter 's>0'.", "optim-lower", "optim-upper")
            .refusing(
                    "The sampler finds the mode and tunes itself. Leave it out.",
                    "V",
                    "force-samp",
                    "optim-method",
                    "optim-control");

    @Override
    public String name() {
        return "density";
    }

    @Override
    public List<Alias> replaces() {
        return List.of(ALIAS);
    }

    @Override
    public String description() {
        return "Any log density, written as an R expression";
    }

    @Override
    public String help() {
        return "Samples the density whose logarithm is --log-density, over the parameters and bounds of --parameter."
                + " A column of --data is a vector, as in sum(dnorm(y, mu, s, log=TRUE)). With --parameter 'b[site]'"
                + " there is a parameter for each level of the column site: b is all of them, and b[site] is each"
                + " row's. Write the priors into the expression, and no Jacobians.";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Declarations.OPTION, WrittenDensity.OPTION, DERIVE, INIT);
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--parameter x --parameter 's>0' --log-density '-x^2/2 - s'");
    }

    @Override
    public Model build(Request request) {
        Options options = request.options();
        List<Name> declared = Declarations.names(options);
        Expression expression = WrittenDensity.parse(options);
        List<Name> uses = new ArrayList<>(expression.names());
        List<Definition> definitions = new ArrayList<>();
        for (String text : options.find(DERIVE).orElse(List.of())) {
            Definition definition = Definition.parse(text, "--" + DERIVE.name());
            definitions.add(definition);
            uses.addAll(definition.expression().names());
        }
        Optional<DataRows> data =
                request.hasData() ? Optional.of(new DataRows(request, declared, uses)) : Optional.empty();
        Declarations declarations = new Declarations(options, data);
        Variables variables =
                data.isPresent() ? new Variables(declarations, data.get(), uses) : new Variables(declarations);
        WrittenDensity density = new WrittenDensity(expression, declarations, variables);
        DensityTarget.Outputs outputs = outputs(definitions, variables, declarations.size());
        if (data.isPresent() && !data.get().isUsed()) {
            throw new InputException("No expression names a column of the data. Use one, or leave out --data.");
        }
        double[] start = start(options, declarations);
        checkStart(start, density, declarations, data);
        return DensityTarget.of(density, declarations.parameters(), start, outputs);
    }

    private static DensityTarget.Outputs outputs(List<Definition> definitions, Variables variables, int dimension) {
        List<Quantity> quantities = new ArrayList<>();
        Var[] values = new Var[definitions.size()];
        for (int i = 0; i < values.length; i++) {
            Definition definition = definitions.get(i);
            values[i] = variables.define(definition);
            if (values[i].isConstant()) {
                quantities.add(Quantity.constant(definition.name()));
            } else {
                boolean event = definition.expression().isLogical();
                quantities.add(event ? Quantity.event(definition.name()) : Quantity.real(definition.name()));
            }
        }
        return new DensityTarget.Outputs(List.copyOf(quantities), new Calculation(Var.join(values), dimension));
    }

    /** The values of {@code --init}, and NaN for the parameters that have none. */
    private static double[] start(Options options, Declarations declarations) {
        double[] start = new double[declarations.size()];
        Arrays.fill(start, Double.NaN);
        Map<Integer, Expression> given = declarations.assignments(options, INIT);
        given.forEach((index, value) -> {
            start[index] = Evaluation.constant(value);
            if (!declarations.support(index).contains(start[index])) {
                throw value.place().error("This is not inside the bounds of " + declarations.name(index) + ".");
            }
        });
        return start;
    }

    private static void checkStart(
            double[] start, WrittenDensity density, Declarations declarations, Optional<DataRows> data) {
        Misfit culprit = density.culprit(start).orElse(null);
        if (culprit != null) {
            String problem = data.map(rows -> rows.describe(culprit)).orElse("Here " + culprit.problem() + ".");
            throw culprit.part()
                    .place()
                    .error(problem + " That leaves the density zero. Mend the "
                            + (data.isPresent() ? "data or the " : "") + "expression.");
        }
        if (Arrays.stream(start).noneMatch(Double::isNaN) && density.logDensity(start) == Double.NEGATIVE_INFINITY) {
            throw new InputException("The density is zero or undefined at " + declarations.describe(start)
                    + ". Give another --init, or none.");
        }
    }
}
