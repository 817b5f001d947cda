package io.mcmc.models.regression.base;

import io.mcmc.api.Design;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.math.regression.Alias;
import io.mcmc.math.regression.Aliased;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.math.regression.Predictors;
import java.util.ArrayList;
import java.util.List;

/** What the regressions' providers share: a formula, the coefficients' priors, and their names. */
public abstract class RegressionProvider implements Aliased {
    private final String name;
    private final String description;
    private final List<Alias> aliases;

    protected RegressionProvider(String name, String description, Alias... aliases) {
        this.name = name;
        this.description = description;
        this.aliases = List.of(aliases);
    }

    /** The options besides the formula and the coefficients' prior. */
    protected List<Option<?>> ownOptions() {
        return List.of();
    }

    protected List<PriorHelp> ownPriors() {
        return List.of();
    }

    protected static <T> List<T> joined(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    protected static Design design(Request request) {
        return request.design(request.options().get(Predictors.FORMULA));
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final String description() {
        return description;
    }

    @Override
    public final List<Alias> replaces() {
        return aliases;
    }

    @Override
    public final List<Option<?>> options() {
        return joined(joined(List.of(Predictors.FORMULA), ownOptions()), CoefficientPrior.OPTIONS);
    }

    @Override
    public final List<PriorHelp> priors() {
        return joined(List.of(CoefficientPrior.HELP), ownPriors());
    }
}
